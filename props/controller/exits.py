"""When the exit latch is armed and released. Opening never waits for the queue or the disk."""

from collections.abc import Sequence

from hal.latch import ExitLatch
from props.console.state import AnyState
from props.model import commands as c
from props.model.event import Event
from props.model.inputs import Fed, Input, Ordered
from props.model.phase import IN_PLAY, Phase
from props.propfile.prop import Prop

_OPENERS = frozenset({"release", "reset", "restock", "disable", "solve", "fail"})
_OPENING_EVENTS = frozenset({"released", "reset", "disabled", "solved", "failed"})


def is_meant(command: c.Command, state: AnyState) -> bool:
    """As against a repeat, or one for another game."""
    return command.game in (None, state.number) and command.id not in state.order_ids


def received(prop: Prop, latch: ExitLatch, state: AnyState, arrival: Input) -> int | None:
    """On the sender's thread. Gives a ticket for an operator's start."""
    command = arrival.command if isinstance(arrival, Ordered) else None
    opener = _opener(prop, arrival)
    if opener == "release" or (opener and (command is None or is_meant(command, state))):
        latch.release(f"the operator said {opener}")
    return latch.ticket() if isinstance(command, c.Start) else None


def stepped(
    prop: Prop, latch: ExitLatch, state: AnyState, arrival: Input, events: Sequence[Event]
) -> None:
    """Before the commit. A release voids every ticket, so one that is done is not done again."""
    opening = next((event.name for event in events if event.name in _OPENING_EVENTS), None)
    if (opening and not _opener(prop, arrival)) or (
        latch.armed and (opening or state.phase not in IN_PLAY)
    ):
        latch.release(f"the game was {opening or state.phase}")


def committed(
    latch: ExitLatch, state: AnyState, events: Sequence[Event], ticket: int | None
) -> bool:
    """Says whether it armed. A start that was refused, or a repeat, has no event and does not."""
    if ticket is None or state.phase is not Phase.RUNNING:
        return False
    ordered = any(e.name == "ordered" and e.by not in ("cue", "card") for e in events)
    return ordered and latch.arm(ticket)


def notes(latch: ExitLatch | None, state: AnyState) -> list[str]:
    if latch is None or latch.armed or not latch.energised or state.phase not in IN_PLAY:
        return []
    cause = f", because {latch.reason}" if latch.reason else ""
    cure = "Close the emergency loop, and then start" if latch.emergency else "Start"
    return [f"The exit is open{cause}. {cure} locks it."]


def _opener(prop: Prop, arrival: Input) -> str | None:
    """The command that opens the exits, if this input is one or is the card for one."""
    name = None
    if isinstance(arrival, Ordered):
        name = arrival.command.tag()
    elif isinstance(arrival, Fed) and (card := prop.card_read_as(arrival.card)):
        name = prop.file.cards[card].command
    return name if name in _OPENERS else None
