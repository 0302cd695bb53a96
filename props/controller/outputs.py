"""Drives the relays from a state and its events."""

from collections.abc import Iterable

from hal.relays import Relays
from props.console import flags
from props.console.state import AnyState
from props.model.event import Event
from props.model.phase import IN_PLAY, Phase
from props.propfile.prop import Prop


class Outputs:
    """A resumed state is not trusted to open a lock until somebody has played on from it.

    A disk that turned read-only leaves an old save and no mark on it. Were that a won game, it
    would open the cabinet for whoever is in the room after the next boot.
    """

    def __init__(self, prop: Prop, relays: Relays, resumed: AnyState | None) -> None:
        self._prop, self._relays = prop, relays
        self._driven: tuple[frozenset[str], dict[str, bool]] | None = None
        self._distrusted: set[str] = set()
        if resumed is not None and (resumed.phase is not Phase.READY or resumed.overrides.relays):
            levels = flags.held(prop, resumed)
            locks = prop.relays_of_kind("lock").items()
            self._distrusted = {name for name, lock in locks if levels[name] == lock.opens_at}

    @property
    def notes(self) -> list[str]:
        shut = sorted(self._distrusted)
        return [f"The restart left {name} shut, to be safe. A pulse opens it." for name in shut]

    def drive(self, state: AnyState, events: Iterable[Event] = (), played_on: bool = False) -> None:
        relays = self._prop.file.relays
        if self._distrusted or self._driven != (state.flags, state.overrides.relays):
            levels = flags.held(self._prop, state)
            trusted = played_on and state.phase in IN_PLAY
            forced = self._driven is not None and self._driven[1] != state.overrides.relays
            self._driven = state.flags, state.overrides.relays
            self._distrusted = {
                name
                for name in self._distrusted
                if levels[name] == relays[name].opens_at and not trusted and not forced
            }
            for name, level in levels.items():
                self._relays.hold(name, level != (name in self._distrusted))
        for event in events:
            if event.name == "pulsed":
                name = str(event.values["relay"])
                self._relays.pulse(name, relays[name].pulse, to=relays[name].opens_at)
