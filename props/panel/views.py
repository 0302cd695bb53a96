"""What the operator's panel and the virtual console are told, in parts that change separately."""

from collections.abc import Iterator

from msgspec.structs import replace

from props.console import logbook, menu, orders, scenes
from props.console.state import AnyState
from props.console.step import Step
from props.controller.snapshot import Snapshot, public_state, unready
from props.journal.history import Entry
from props.model.commands import COMMANDS
from props.model.event import REFEREE, TABLE
from props.model.fields import SECOND, clock_face
from props.model.phase import IN_PLAY, Phase
from props.model.scene import Menu, Scene
from props.model.text import say
from props.propfile.prop import Prop
from props.rules.dice import notation

Parts = dict[str, object]


def log_line(entry: Entry) -> Parts:
    event = entry.event
    at = clock_face(entry.played // SECOND)
    return {"at": at, "text": entry.line, "by": event.by, "success": event.success}


def operator_hears(prop: Prop, entry: Entry) -> bool:
    return entry.event.name != "cue"  # one fires for every sound


def console_hears(prop: Prop, entry: Entry) -> bool:
    return any(map(entry.event.seen_by, prop.desks[""] or (TABLE,)))


def console(prop: Prop, snapshot: Snapshot) -> Parts:
    state, seats = snapshot.state, prop.desks[""]
    if state.phase in IN_PLAY and state.game is not None:
        task = prop.words(prop.game.view(state.game, seats[0] if len(seats) == 1 else TABLE).task)
    elif state.phase is Phase.READY:
        task = prop.file.briefing
    else:
        task = prop.words(say(f"screen.{state.phase}"))
    closed = [f"input:{name}" for name in sorted(state.inputs)] + ["emergency"] * snapshot.emergency
    return _shared(prop, snapshot) | {"task": task, "switches": closed}


def operator(prop: Prop, snapshot: Snapshot) -> Parts:
    state, overrides, step = snapshot.state, snapshot.state.overrides, Step(prop)
    view = None if state.game is None else prop.game.view(state.game, REFEREE)
    return _shared(prop, snapshot) | {
        "game": state.number,
        "taken": [name for name, kind in COMMANDS.items() if orders.is_taken(step, state, kind)],
        "task": prop.words(view.task) if view else "",
        "wanted": " ".join(_wanted(prop, snapshot)),
        "details": [prop.words(text) for text in (*view.facts, *view.details)] if view else [],
        "seats": [_seat(prop, state, seat) for seat in prop.seats],
        "roll": _roll(prop, state),
        "overrides": {
            "relays": overrides.relays,
            "inputs": overrides.inputs,
            "bonus": overrides.bonus,
            "succeed": overrides.succeed,
            "given": len(overrides.given),
        },
        "health": snapshot.health,
        "notes": snapshot.notes,
        "unready": unready(prop, snapshot),
    }


def _shared(prop: Prop, snapshot: Snapshot) -> Parts:
    scene, state = snapshot.scene, public_state(prop, snapshot)
    return {
        "state": {part: state[part] for part in ("phase", "flags", "relays")},
        "strip": scene.strip,
        "words": _read_aloud(scene),
        "wants": scene.wants,
    }


def _read_aloud(scene: Scene) -> str:
    body = scene.body
    said = (
        (body.label, body.chance, body.detail)
        if isinstance(body, Menu)
        else (body.title, body.text)
    )
    return "\n".join(filter(None, (scene.strip.status, *said)))


def _wanted(prop: Prop, snapshot: Snapshot) -> Iterator[str]:
    if wants := snapshot.scene.wants:
        yield f"The prop waits for {' or '.join(_control(prop, name) for name in wants)}."
    needed = (name for names in prop.required_cards.values() for name in names)
    if unfed := [
        prop.card_title(name) for name in needed if name not in snapshot.state.cards.found
    ]:
        yield f"Cards not yet fed: {', '.join(unfed)}."


def _control(prop: Prop, name: str) -> str:
    if name.startswith("card:"):
        return f"the card “{prop.card_title(name.removeprefix('card:'))}”"
    return {"key": "the key", "go": "GO", "next": "NEXT"}.get(name, name)


def _seat(prop: Prop, state: AnyState, seat: str) -> Parts:
    taken = seat in state.overrides.seats
    playing = taken and state.phase in IN_PLAY and state.game is not None
    return {
        "name": seat,
        "title": prop.words(say(f"seat.{seat}")),
        "player": prop.seats[seat],
        "taken": taken,
        "choices": list(_choices(prop, state, seat)) if playing else [],
    }


def _choices(prop: Prop, state: AnyState, seat: str) -> Iterator[Parts]:
    for action in menu.actions(prop, replace(state, phase=Phase.RUNNING), seat):
        choice = prop.game.describe(state.game, seat, action)
        yield {
            "label": prop.words(choice.label),
            "detail": prop.words(choice.detail or ""),
            "chance": scenes.percent(choice.chance),
            "action": action,
        }


def _roll(prop: Prop, state: AnyState) -> Parts | None:
    if state.attempt is None:
        return None
    roll = state.attempt.roll
    return {
        "title": logbook.roll_title(prop, roll, named=True),
        "dice": notation(roll.dice),
        "need": prop.words(logbook.roll_text(roll)).partition("\n")[2],
    }
