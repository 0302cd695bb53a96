"""The Hacking Test: getting into a system, and staying unnoticed there."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from props.rules.mesh_combat.percentile import Test, wins
from props.rules.mesh_combat.software import TURNS_A_MINUTE

BRUTE_FORCE = -30
SUBTLE_TURNS = 60 * TURNS_A_MINUTE
ALERT_TURNS = 10 * TURNS_A_MINUTE
ACTIVE_ALERT = -10  # to an intruder's Infosec
HIDDEN_HACKING = 10
HIDDEN_SEARCH = -30


class Alert(IntEnum):
    NONE = 0
    PASSIVE = 1
    ACTIVE = 2


class Status(StrEnum):
    HIDDEN = "hidden"
    COVERT = "covert"
    SPOTTED = "spotted"


class Privileges(StrEnum):
    USER = "user"
    SECURITY = "security"
    ADMIN = "admin"


class Intrusion(NamedTuple):
    privileges: Privileges | None  # None when it failed
    alert: Alert


def detection(hacking: Test, firewall: Test | None) -> Alert:
    """What the Hacking Test that follows an intruder's attack sets off."""
    if not hacking.succeeded and hacking.critical:
        return Alert.ACTIVE
    lost = firewall is not None and wins(firewall, hacking)
    return Alert.PASSIVE if lost or (not hacking.succeeded and hacking.superior) else Alert.NONE


def intrusion(hacking: Test, firewall: Test | None, *, subtle: bool) -> Intrusion:
    if not wins(hacking, firewall):
        return Intrusion(None, Alert.PASSIVE)
    # Here alone a critical keeps its superior successes.
    privileges = list(Privileges)[(hacking.roll >= 33) + (hacking.roll >= 66)]
    if not subtle:
        return Intrusion(privileges, Alert.ACTIVE)
    return Intrusion(privileges, Alert.PASSIVE if firewall and firewall.succeeded else Alert.NONE)
