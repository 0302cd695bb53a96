"""Checks an operator's command against the phase and the prop, logs it, and hands it on."""

from collections.abc import Callable, Collection
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from props.console import buttons, cards, clock, desks, keys, phases, pulses, referee, rolling
from props.console.state import AnyState, Given
from props.console.step import Step
from props.model import commands as c
from props.model.errors import Refused, one_of
from props.model.event import REFEREE, Event
from props.model.fields import SECOND
from props.model.phase import IN_PLAY, OVER, Phase
from props.rules.errors import BadInput

T = TypeVar("T")

REMEMBERED_IDS = 64

_ANY = frozenset(Phase)
_UNFINISHED = IN_PLAY | {Phase.READY}

# The phases in which each command is taken. One that is not here is taken in any.
PHASES: dict[type[c.Command], Collection[Phase]] = {
    c.Start: _UNFINISHED,
    c.Pause: {Phase.RUNNING},
    c.Resume: {Phase.PAUSED},
    c.Solve: _UNFINISHED | {Phase.FAILED},
    c.Disable: _ANY - {Phase.DISABLED},
    c.Enable: {Phase.DISABLED},
    c.Undo: IN_PLAY | OVER,
    c.AddTime: _UNFINISHED,
    c.Hint: _ANY - {Phase.DISABLED},
    c.PlaySeat: _UNFINISHED,
    c.Dice: _UNFINISHED,
    **dict.fromkeys((c.Fail, c.Alarm, c.Caught, c.Lockdown, c.Act, c.Succeed, c.Modifier), IN_PLAY),
}

_BARE: dict[type[c.Command], Callable[[Step, AnyState], AnyState]] = {
    c.Start: phases.start,
    c.Pause: phases.pause,
    c.Resume: phases.resume,
    c.Solve: phases.solve,
    c.Fail: phases.fail,
    c.Reset: clock.reset,
    c.Restock: phases.restock,
    c.Disable: phases.disable,
    c.Enable: phases.enable,
    c.Release: phases.release,
    c.Succeed: rolling.make_succeed,
    c.Undo: referee.undo,
}


def obey(step: Step, state: AnyState, command: c.Command, source: str) -> AnyState:
    # Nothing may stand between an operator and a release, not even a stale id or game.
    if not isinstance(command, c.Release):
        if command.id is not None and command.id in state.order_ids:
            return state
        if command.game not in (None, state.number):
            raise Refused("other-game", meant=str(command.game), game=state.number)
    if not is_taken(step, state, type(command)):
        raise Refused("phase", command=command.tag(), phase=state.phase.value)
    if command.id is not None:
        state = replace(state, order_ids=(*state.order_ids, command.id)[-REMEMBERED_IDS:])
    step.events.append(Event("ordered", {"command": _in_words(command)}, (REFEREE,), by=source))
    try:
        return _carry_out(step, state, command)
    except BadInput as error:
        raise Refused("invalid", cause=str(error)) from None


def is_taken(step: Step, state: AnyState, kind: type[c.Command]) -> bool:
    if kind is c.Start and state.phase is Phase.RUNNING:
        return bool(step.prop.relays_of_kind("exit-lock"))
    return state.phase in PHASES.get(kind, _ANY)


def feed(step: Step, state: AnyState, desk: str, name: str) -> AnyState:
    if command := step.prop.file.cards[name].command:
        step.confide("fed", card=step.prop.card_title(name), name=name)
        return obey(step, state, c.COMMANDS[command](), "card")
    return cards.feed(step, state, desk, name)


def _in_words(command: c.Command) -> str:
    fields = msgspec.to_builtins(replace(command, id=None, game=None))
    name = fields.pop("command")
    return " ".join([name, *(f"{k}={msgspec.json.encode(v).decode()}" for k, v in fields.items())])


def _carry_out(step: Step, state: AnyState, command: c.Command) -> AnyState:
    if reducer := _BARE.get(type(command)):
        return reducer(step, state)
    seats = step.prop.seats
    match command:
        case c.Alarm() | c.Caught() | c.Lockdown():
            return referee.act(step, state, "", {"action": command.tag()})
        case c.Act(seat=seat, action=action):
            return referee.act(step, state, seat and one_of("seat", seat, seats), action)
        case c.PlaySeat(seat=seat, taken=taken):
            return referee.play_seat(step, state, one_of("seat", seat, seats), taken)
        case c.Dice(faces=(), total=None):
            return rolling.finish(step, state)
        case c.Dice(faces=faces, total=total, seat=seat):
            if faces and total is not None:
                raise BadInput("Give the faces or the total, not both.")
            return rolling.give(
                step, state, Given(faces, total, seat and one_of("seat", seat, seats))
            )
        case c.Modifier(amount=amount):
            return replace(state, overrides=replace(state.overrides, bonus=amount))
        case c.AddTime(seconds=seconds):
            return clock.add_time(step, state, seconds * SECOND)
        case c.Hint():
            return _hint(step, state, command)
    return _stand_in(step, state, command)


def _stand_in(step: Step, state: AnyState, command: c.Command) -> AnyState:
    """The commands that work a device in place of the players or the game."""
    prop, overrides = step.prop, state.overrides
    match command:
        case c.Press(button=button, seat=seat):
            return buttons.press(step, state, _desk(step, seat), button)
        case c.Turn(key=key):
            return keys.turn_together(step, state, one_of("key", key, prop.file.keys))
        case c.Feed(card=card, seat=seat):
            return feed(step, state, _desk(step, seat), one_of("card", card, prop.file.cards))
        case c.Sense(input=name, active=active):
            inputs = _with(overrides.inputs, one_of("input", name, prop.file.inputs), active)
            return replace(state, overrides=replace(overrides, inputs=inputs))
        case c.Force(relay=relay, on=on):
            relays = _with(overrides.relays, _relay(step, relay), on)
            return replace(state, overrides=replace(overrides, relays=relays))
        case c.Pulse(relay=relay):
            return pulses.pulse(step, state, _relay(step, relay))
    raise NotImplementedError(command.tag())


def _hint(step: Step, state: AnyState, hint: c.Hint) -> AnyState:
    prepared, text = step.prop.file.hints, hint.text.strip()
    if bool(text) == (hint.number is not None):
        raise BadInput("Give a hint its text, or the number of a prepared one.")
    if hint.number is not None:
        if hint.number > len(prepared):
            raise BadInput(f"There is no hint {hint.number}. The prop file has {len(prepared)}.")
        text = prepared[hint.number - 1]
    return desks.publish(step, state, [Event("hint", {"text": text}, notice=True)])


def _desk(step: Step, seat: str) -> str:
    seat = seat and one_of("seat", seat, step.prop.seats)
    return seat if seat in step.prop.desks else ""


def _relay(step: Step, name: str) -> str:
    name = one_of("relay", name, step.prop.file.relays)
    if step.prop.file.relays[name].kind == "exit-lock":
        raise BadInput(f"{name} is an exit lock. Only start locks it, and release opens it.")
    return name


def _with(overrides: dict[str, T], name: str, value: T | None) -> dict[str, T]:
    others = {other: held for other, held in overrides.items() if other != name}
    return others if value is None else others | {name: value}
