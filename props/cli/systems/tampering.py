"""`odds` and `roll` for tampering."""

from collections.abc import Mapping

import click

from props.cli.dicebox import Odds, odds_command, roll_command
from props.rules.dice import MOST_DICE, Dice
from props.rules.odds import chance
from props.rules.tampering import odds
from props.rules.tampering.tamper import (
    PWN_MARGINS,
    Attempt,
    Being,
    Kind,
    Mind,
    attempt,
    judge,
    rate,
    scientists_bonus,
)

SMALL = click.IntRange(0, 100)
RATING = click.IntRange(0, 2000)
count = click.argument("count", metavar="DICE", type=click.IntRange(0, MOST_DICE))
intelligence = click.option("--intelligence", type=SMALL, default=3, show_default=True)
rating = click.option("--rating", type=RATING, required=True, help="The tamper rating.")
scientist = click.option("--scientist", type=SMALL, default=0, help="Physicist or biologist stage.")
number = click.option(
    "--attempt", "number", type=click.IntRange(1, 100), default=1, help="Which try in a row."
)
cap = click.option("--cap", type=click.IntRange(0), help="The most that a scientist may add.")
mind = click.option(
    "--mind",
    type=click.Choice([mind.value for mind in Mind], case_sensitive=False),
    default=Mind.NON_SENTIENT.value,
    show_default=True,
)
stage = click.argument("stage", type=SMALL)


def _said(attempt: Attempt) -> str:
    return f"{attempt.dice}d6+{attempt.plus}"


@odds_command("tamper")
@count
@intelligence
@rating
@scientist
@number
@cap
@click.option(
    "--by",
    type=int,
    default=1,
    help="The least margin: 0 takes in ties, and "
    + ", ".join(f"{margin} PWNs a {mind} mind" for mind, margin in PWN_MARGINS.items())
    + ".",
)
def tamper_odds(
    count: int,
    intelligence: int,
    rating: int,
    scientist: int,
    number: int,
    cap: int | None,
    by: int,
) -> Odds:
    """Tampering: an attempt beats a rating. DICE counts every d6."""
    made = Attempt(count, intelligence + scientists_bonus(scientist, number, cap))
    spread = odds.margins(made, rating)
    question = f"{_said(made)} beats rating {rating} by {by} or more"
    return Odds(question, chance(spread, lambda margin: margin >= by), "margin", spread)


@odds_command("tamper-run")
@count
@intelligence
@rating
@scientist
@cap
@click.option("--attempts", type=click.IntRange(1, 100), default=5, show_default=True)
def run_odds(
    count: int, intelligence: int, rating: int, scientist: int, cap: int | None, attempts: int
) -> Odds:
    """Tampering: one of a run of attempts succeeds, as the scientist's bonus grows."""
    run = [
        Attempt(count, intelligence + scientists_bonus(scientist, number, cap))
        for number in range(1, attempts + 1)
    ]
    spread = odds.first_success(run, rating)
    question = f"From {_said(run[0])}, rating {rating} is beaten by attempt {attempts}"
    return Odds(question, min(1.0, sum(spread.values())), "attempt", spread)


@odds_command("tamper-rating")
@stage
@intelligence
@click.option("--at-least", type=RATING, required=True)
def rating_odds(stage: int, intelligence: int, at_least: int) -> Odds:
    """Tampering: what a technician or medic of this stage builds has such a rating."""
    made = attempt(Being(intelligence=intelligence, technician=stage), Kind.MECHANICAL)
    spread = odds.margins(made, 0)
    question = f"{_said(made)} gives a rating of {at_least} or more"
    return Odds(question, chance(spread, lambda rating: rating >= at_least), "rating", spread)


@roll_command("tamper")
@count
@intelligence
@rating
@scientist
@number
@cap
@mind
def tamper_roll(
    dice: Dice,
    count: int,
    intelligence: int,
    rating: int,
    scientist: int,
    number: int,
    cap: int | None,
    mind: str,
) -> Mapping[str, object]:
    """Tampering: one attempt. DICE counts every d6."""
    made = Attempt(count, intelligence + scientists_bonus(scientist, number, cap))
    total = made.roll(dice, "", "tamper")
    return {"total": total, "margin": total - rating, "outcome": judge(total - rating, Mind(mind))}


@roll_command("tamper-rating")
@stage
@intelligence
def rating_roll(dice: Dice, stage: int, intelligence: int) -> Mapping[str, object]:
    """Tampering: the rating of what a technician or medic of this stage builds; 0 is crude."""
    builder = Being(intelligence=intelligence, technician=stage)
    return {"rating": rate(dice, builder, Kind.MECHANICAL)}


ODDS: list[click.Command] = [tamper_odds, run_odds, rating_odds]
ROLLS: list[click.Command] = [tamper_roll, rating_roll]
