"""When the exit latch is armed and released. Opening never waits for the queue or the disk."""

from collections.abc import Sequence

from hal.latch import ExitLatch
from props.console.state import AnyState
from props.model import commands as c
from props.model.event import Event
from props.model.inputs import Input, Ordered
from props.model.phase import IN_PLAY, Phase

_OPENERS = (c.Release, c.Reset, c.Restock, c.Disable, c.Solve, c.Fail)
_OPENING_EVENTS = frozenset({"released", "reset", "disabled", "solved", "failed"})


def received(latch: ExitLatch, state: AnyState, arrival: Input) -> int | None:
    """On the sender's thread. Gives a ticket for an operator's start."""
    if not isinstance(arrival, Ordered):
        return None
    command = arrival.command
    meant = command.game in (None, state.number) and command.id not in state.order_ids
    if isinstance(command, c.Release) or (meant and isinstance(command, _OPENERS)):
        latch.release(f"the operator said {command.tag()}")
    return latch.ticket() if isinstance(command, c.Start) else None


def stepped(latch: ExitLatch, state: AnyState, arrival: Input, events: Sequence[Event]) -> None:
    """Before the commit. A release voids every ticket, so one that is done is not done again."""
    opening = next((event.name for event in events if event.name in _OPENING_EVENTS), None)
    done = isinstance(arrival, Ordered) and isinstance(arrival.command, _OPENERS)
    if (opening and not done) or (latch.armed and (opening or state.phase not in IN_PLAY)):
        latch.release(f"the game was {opening or state.phase}")


def committed(
    latch: ExitLatch, state: AnyState, events: Sequence[Event], ticket: int | None
) -> None:
    """A start that was refused, or was a repeat, has no event of its own and arms nothing."""
    ordered = any(e.name == "ordered" and e.by not in ("cue", "card") for e in events)
    if ticket is not None and ordered and state.phase is Phase.RUNNING:
        latch.arm(ticket)


def notes(latch: ExitLatch | None, state: AnyState) -> list[str]:
    if latch is None or latch.armed or not latch.energised or state.phase not in IN_PLAY:
        return []
    cause = f", because {latch.reason}" if latch.reason else ""
    return [f"The exit is open{cause}. Start locks it."]
