"""The readings that the screen, the table display and the panel have in common."""

from props.console import clock, rolling
from props.console.state import AnyAttempt, AnyState
from props.model.event import Rolled
from props.model.fields import SECOND, clock_face
from props.model.phase import Phase
from props.model.scene import Die, Strip
from props.model.text import Text, say
from props.model.view import View
from props.propfile.prop import Prop
from props.propfile.schema import WON
from props.rules.dice import ListedDice


def strip(prop: Prop, state: AnyState, view: View | None) -> Strip:
    live = view if state.phase is Phase.RUNNING else None
    left = None if state.phase is Phase.DISABLED else clock.remaining(prop, state)
    return Strip(
        prop.words(live.status if live else say(f"phase.{state.phase}")),
        bool(live and live.alert),
        view.progress if view else None,
        "" if left is None else clock_face(-(-left // SECOND)),
    )


def next_tick(prop: Prop, state: AnyState) -> int | None:
    """When the strip's clock next changes."""
    left = clock.remaining(prop, state)
    if not left or state.phase is not Phase.RUNNING:
        return None
    return state.now + (left - 1) % SECOND + 1


def standstill(prop: Prop, state: AnyState) -> Text:
    """Why a game that has begun is not running."""
    late = state.phase is Phase.FAILED and clock.remaining(prop, state) == 0
    return say("screen.out-of-time" if late else f"screen.{state.phase}")


def task(prop: Prop, state: AnyState, view: View | None) -> str:
    """What the players should know, in any phase."""
    if state.phase is Phase.READY:
        return prop.file.briefing
    if view is None or state.phase is not Phase.RUNNING:
        return prop.words(standstill(prop, state))
    return prop.words(say("screen.goal-remains") if WON in state.flags else view.task)


def percent(state: AnyState, chance: float | None) -> str:
    """Never rounds to certain or impossible."""
    if chance is None or state.overrides.bonus:  # a game's odds leave out the referee's modifier
        return ""
    near_an_end = min(chance, 1 - chance) < 1e-12
    return f"{round(100 * chance) if near_an_end else min(99, max(1, round(100 * chance)))}%"


def dice_so_far(attempt: AnyAttempt) -> tuple[Die, ...]:
    """Only the faces that have been pressed."""
    left = rolling.wanted(attempt)
    return tuple(
        Die(sides, attempt.drawn[n][: attempt.shown[n]], n in left)
        for n, sides in enumerate(attempt.roll.dice)
    )


def dice_and_total(rolled: Rolled) -> tuple[tuple[Die, ...], int | None]:
    roll, throw = rolled.roll, rolled.throw
    by_die = ListedDice(throw.faces).by_die(roll) if throw.faces else []
    return tuple(map(Die, roll.dice, by_die)), None if roll.by_face else throw.total
