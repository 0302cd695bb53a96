"""Decides what a prop starts from: its saved game, or a fresh state."""

from collections.abc import Callable
from functools import reduce
from hashlib import sha256
from operator import or_
from typing import Any

import msgspec

from props.console.state import AnyState, State
from props.journal.journal import Journal
from props.propfile.prop import Prop

MOST_RESUMES = 3


def fit_of(prop: Prop) -> str:
    """Sums up what a saved state refers to. Pins, texts and links can change under a game."""
    file = prop.file
    parts = (
        file.game,
        _chosen(prop.game.settings),
        [cue.when for cue in file.cues if cue.after],
        [index for index, cue in enumerate(file.cues) if cue.after],
        {name: relay.kind for name, relay in file.relays.items()},
        *(sorted(names) for names in (file.cards, file.inputs, file.stations)),
    )
    return sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()


def _chosen(settings: object) -> object:
    """Leaves out defaults, so that a release which adds a setting still fits its old saves."""
    if isinstance(settings, msgspec.Struct):
        values = (
            (field, getattr(settings, field.name)) for field in msgspec.structs.fields(settings)
        )
        return {f.name: _chosen(v) for f, v in values if v != f.default and v not in ({}, [])}
    if isinstance(settings, dict):
        return {key: _chosen(value) for key, value in settings.items()}
    return list(map(_chosen, settings)) if isinstance(settings, tuple) else settings


def decode(prop: Prop, saved: bytes) -> AnyState:
    generic: Any = State
    kind = generic[prop.game.state_type, reduce(or_, prop.game.action_types)]
    state: AnyState = msgspec.json.decode(saved, type=kind)
    return state


def saved_state(
    prop: Prop, journal: Journal, try_out: Callable[[AnyState], object]
) -> AnyState | None:
    """The saved game, unless it must be set aside. `try_out` raises on an unplayable one."""
    save = journal.save
    if save is None:
        return None
    if journal.was_stale:
        why = "play went on while the disk could not be written"
    elif save.fit != fit_of(prop):
        why = "the prop file has changed"
    elif save.resumes >= MOST_RESUMES:
        why = f"the prop failed {MOST_RESUMES} times to resume it"
    elif not journal.begin_resume():
        why = "the disk cannot be written, so it may be out of date"
    else:
        try:
            state = decode(prop, save.state)
            try_out(state)
        except Exception as error:
            why = f"it cannot be played ({error!r})"
        else:
            return state
    journal.set_aside(why)
    return None
