"""`odds` and `roll` for mesh combat."""

from collections.abc import Mapping
from functools import partial

import click

from props.cli.dicebox import Odds, odds_command, roll_command
from props.rules.dice import Dice
from props.rules.mesh_combat import odds
from props.rules.mesh_combat.attack import hits, roll_damage
from props.rules.mesh_combat.glitch import GLITCH_TABLE, roll_glitch, wound_glitch_percent
from props.rules.mesh_combat.hacking import BRUTE_FORCE, Alert, detection, intrusion
from props.rules.mesh_combat.hardware import RECOVERY, Carrier, recovers_data, rider_percent
from props.rules.mesh_combat.percentile import Test, Tester, befalls, wins
from props.rules.mesh_combat.software import SOFTWARE, Health, harm
from props.rules.odds import both, chance, judged, totals

Findings = Mapping[str, object]

SKILL = click.IntRange(-100, 200)
skill = click.argument("skill", type=SKILL)
against = click.option("--against", type=SKILL, help="The opposing Infosec or Firewall rating.")
modifier = click.option(
    "--modifier", type=int, default=0, help="To the skill, such as -30 without admin rights."
)
armour = click.option("--armour", "--armor", "armour", type=click.IntRange(0, 200), default=0)
software = click.option(
    "--software",
    type=click.Choice(list(SOFTWARE), case_sensitive=False),
    default="host",
    show_default=True,
    help="What is attacked.",
)
subtle = click.option("--subtle", is_flag=True, help="Take an hour, instead of brute force at -30.")
carrier = click.argument(
    "carrier", type=click.Choice(["knocked-out", "dead"], case_sensitive=False)
)
trauma = click.option("--trauma", type=click.IntRange(0, 100), default=0, help="Extra per cent.")
electronics = click.argument("electronics", type=SKILL)
interface = click.argument("interface", type=SKILL)


def _versus(target: int, against: int | None) -> str:
    return f"{target}, unopposed," if against is None else f"{target} against {against}"


@odds_command("mesh")
@skill
@against
@modifier
def mesh_odds(skill: int, against: int | None, modifier: int) -> Odds:
    """Mesh combat: an attack hits or, with no --against, any d100 test succeeds."""

    def result(attack: Test, defence: Test | None) -> str:
        return "blocked" if attack.succeeded and not hits(attack, defence) else attack.result

    target = Tester(skill, modifier).target()
    question = f"Skill {_versus(target, against)} wins"
    spread = odds.outcomes(result, target, against)
    return Odds(question, odds.win_chance(hits, target, against), "result", spread)


@odds_command("mesh-wound")
@skill
@against
@modifier
@software
@armour
def wound_odds(skill: int, against: int | None, modifier: int, software: str, armour: int) -> Odds:
    """Mesh combat: one attack wounds, and the damage that it does."""
    target = Tester(skill, modifier).target()
    spread = odds.damage(target, against, armour)
    wounding = chance(spread, lambda dealt: harm(SOFTWARE[software], Health(), dealt).wounds)
    return Odds(
        f"Skill {_versus(target, against)} wounds the {software}", wounding, "damage", spread
    )


@odds_command("mesh-crash")
@skill
@against
@modifier
@software
@armour
@click.option("--attacks", type=click.IntRange(1, odds.MOST_ATTACKS), default=10, show_default=True)
def crash_odds(
    skill: int, against: int | None, modifier: int, software: str, armour: int, attacks: int
) -> Odds:
    """Mesh combat: software crashes within so many attacks, if nothing repairs it."""
    target = Tester(skill, modifier).target()
    one_attack = odds.damage(target, against, armour)
    crash = odds.attacks_to_crash(one_attack, SOFTWARE[software].durability)
    question = f"Skill {_versus(target, against)} crashes the {software} by attack {attacks}"
    if crash.mean is not None:
        question += f" (it takes {crash.mean:,.1f} on average)"
    within = chance(crash.attacks, lambda attack: attack <= attacks)
    return Odds(question, within, "attack", crash.attacks)


@odds_command("mesh-alert")
@skill
@against
@modifier
def alert_odds(skill: int, against: int | None, modifier: int) -> Odds:
    """Mesh combat: the Hacking Test after an attack sets off an alert."""
    target = Tester(skill, modifier).target()
    spread = odds.outcomes(detection, target, against)
    named = judged(spread, lambda alert: alert.name.lower())
    question = f"Skill {_versus(target, against)} sets off an alert"
    return Odds(question, chance(spread, lambda alert: alert > Alert.NONE), "alert", named)


@odds_command("mesh-intrusion")
@skill
@against
@modifier
@subtle
def intrusion_odds(skill: int, against: int | None, modifier: int, subtle: bool) -> Odds:
    """Mesh combat: a hacker gets into a system, and with what rights."""
    target = Tester(skill, modifier).target(0 if subtle else BRUTE_FORCE)
    spread = odds.outcomes(partial(intrusion, subtle=subtle), target, against)
    rights = judged(spread, lambda entry: str(entry.privileges or "none"))
    question = f"Skill {_versus(target, against)} gets in"
    return Odds(question, odds.win_chance(wins, target, against), "rights", rights)


@odds_command("mesh-glitch")
@click.argument("wounds", type=click.IntRange(0, 100))
def glitch_odds(wounds: int) -> Odds:
    """Mesh combat: a wounding hit glitches software that now has so many wounds."""
    p = wound_glitch_percent(wounds) / 100
    table = judged(totals((6,)), lambda face: str(GLITCH_TABLE[face]))
    spread = {"none": 1 - p} | {glitch: p * q for glitch, q in table.items()}
    return Odds(f"Wound {wounds} brings a glitch", p, "glitch", spread)


@odds_command("mesh-recovery")
@electronics
@interface
def recovery_odds(electronics: int, interface: int) -> Odds:
    """Mesh combat: data is recovered from a destroyed device."""
    first, second = (
        odds.outcomes(wins, Tester(skill).target(RECOVERY), None)
        for skill in (electronics, interface)
    )
    spread = judged(both(first, second), lambda passed: "recovered" if all(passed) else "lost")
    question = f"Electronics {electronics} and Interface {interface} recover the data"
    return Odds(question, spread["recovered"], "data", spread)


@odds_command("mesh-rider")
@carrier
@trauma
def rider_odds(carrier: str, trauma: int) -> Odds:
    """Mesh combat: an infomorph rider is lost with its morph."""
    p = rider_percent(Carrier(carrier), trauma) / 100
    return Odds(f"A {carrier} morph loses its rider", p, "rider", {"lost": p, "active": 1 - p})


def _opposed(
    dice: Dice, tester: Tester, purpose: str, against: int | None
) -> tuple[Test, Test | None]:
    test = tester.test(dice, purpose)
    return test, None if against is None else Tester(against).test(dice, "defence")


def _said(test: Test, opposition: Test | None) -> Findings:
    own = {"target": test.target, "roll": test.roll, "result": test.result}
    return own | ({"defence": opposition.result} if opposition else {})


@roll_command("mesh")
@skill
@against
@modifier
def mesh_roll(dice: Dice, skill: int, against: int | None, modifier: int) -> Findings:
    """Mesh combat: a d100 test. Faces: its roll, then any opposing roll."""
    test, defence = _opposed(dice, Tester(skill, modifier), "test", against)
    return {**_said(test, defence), "wins": hits(test, defence)}


@roll_command("mesh-attack")
@skill
@against
@modifier
@software
@armour
def attack_roll(
    dice: Dice, skill: int, against: int | None, modifier: int, software: str, armour: int
) -> Findings:
    """Mesh combat: a whole attack. Faces: the attack, any defence, then on a hit the damage."""
    attack, defence = _opposed(dice, Tester(skill, modifier), "attack", against)
    hit = hits(attack, defence)
    dealt = roll_damage(dice, "", attack, armour) if hit else 0
    health = harm(SOFTWARE[software], Health(), dealt)
    harmed = {"wounds": health.wounds, "crashed": health.crashed, "corrupted": health.corrupted}
    return {**_said(attack, defence), "hit": hit, "damage": dealt, **harmed}


@roll_command("mesh-alert")
@skill
@against
@modifier
def alert_roll(dice: Dice, skill: int, against: int | None, modifier: int) -> Findings:
    """Mesh combat: the Hacking Test after an attack."""
    tests = _opposed(dice, Tester(skill, modifier), "hacking", against)
    return {**_said(*tests), "alert": detection(*tests).name.lower()}


@roll_command("mesh-intrusion")
@skill
@against
@modifier
@subtle
def intrusion_roll(
    dice: Dice, skill: int, against: int | None, modifier: int, subtle: bool
) -> Findings:
    """Mesh combat: hacking into a system."""
    hacker = Tester(skill, modifier).at(0 if subtle else BRUTE_FORCE)
    tests = _opposed(dice, hacker, "hacking", against)
    rights, alert = intrusion(*tests, subtle=subtle)
    return {**_said(*tests), "rights": rights, "alert": alert.name.lower()}


@roll_command("mesh-glitch")
@click.argument("wounds", type=click.IntRange(0, 100), required=False)
def glitch_roll(dice: Dice, wounds: int | None) -> Findings:
    """Mesh combat: the glitch table. With WOUNDS, first roll whether there is a glitch."""
    glitches = wounds is None or befalls(dice, "glitch check", wound_glitch_percent(wounds))
    return {"glitch": roll_glitch(dice) if glitches else None}


@roll_command("mesh-recovery")
@electronics
@interface
def recovery_roll(dice: Dice, electronics: int, interface: int) -> Findings:
    """Mesh combat: recovering data from a destroyed device."""
    return {"recovered": recovers_data(dice, Tester(electronics), Tester(interface))}


@roll_command("mesh-rider")
@carrier
@trauma
def rider_roll(dice: Dice, carrier: str, trauma: int) -> Findings:
    """Mesh combat: whether an infomorph rider is lost with its morph."""
    return {"lost": befalls(dice, "rider", rider_percent(Carrier(carrier), trauma))}


ODDS: list[click.Command] = [
    *(mesh_odds, wound_odds, crash_odds, alert_odds),
    *(intrusion_odds, glitch_odds, recovery_odds, rider_odds),
]
ROLLS: list[click.Command] = [
    *(mesh_roll, attack_roll, alert_roll),
    *(intrusion_roll, glitch_roll, recovery_roll, rider_roll),
]
