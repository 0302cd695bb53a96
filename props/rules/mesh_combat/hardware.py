"""Physical harm to devices, and to the morphs that carry infomorph riders."""

from enum import StrEnum
from typing import NamedTuple

from props.rules.dice import Dice
from props.rules.mesh_combat.percentile import Tester
from props.rules.mesh_combat.software import TURNS_A_MINUTE

SHOCK_TURNS = 1
RECOVERY = -30
RIDER_POWER_TURNS = 48 * 60 * TURNS_A_MINUTE


class Blow(NamedTuple):
    damage: int
    wounds: int

    @property
    def glitch_percent(self) -> int:
        return 100 if self.wounds else 10 if self.damage else 0


class Carrier(StrEnum):
    """How a morph with an implanted device is faring."""

    AWAKE = "awake"
    HELPLESS = "helpless"  # asleep, grappled or incapacitated, none of which stops a rider
    KNOCKED_OUT = "knocked-out"  # by wounds, or by damage that reaches its Durability
    DEAD = "dead"


def blow(damage: int, armour: int, wound_threshold: int) -> Blow:
    through = max(0, damage - armour)
    return Blow(through, through // wound_threshold)


def destroyed(damage: int, destruction_rating: int) -> bool:
    return damage > destruction_rating


def recovers_data(dice: Dice, electronics: Tester, interface: Tester) -> bool:
    """The drive must be got working before it can be read."""
    return (
        electronics.at(RECOVERY).test(dice, "electronics").succeeded
        and interface.at(RECOVERY).test(dice, "interface").succeeded
    )


def rider_percent(carrier: Carrier, trauma: int = 0) -> int:
    """The chance that a rider is lost too. The referee adds `trauma` for a head wound or worse."""
    return min(100, {Carrier.KNOCKED_OUT: 25, Carrier.DEAD: 75}.get(carrier, 0) + trauma)
