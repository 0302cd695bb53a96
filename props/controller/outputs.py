"""Drives the relays from a state and its events."""

from collections.abc import Sequence

from hal.relays import Relays
from props.console import flags
from props.console.state import AnyState
from props.model.commands import Force, Release
from props.model.event import Event
from props.model.inputs import Input, Ordered, Tick
from props.model.phase import IN_PLAY, Phase
from props.propfile.prop import Prop

WAKING = "waking"  # the source of levels that were found, and that nobody was seen to change


class Outputs:
    """A resumed game opens no lock, by a level or by a timer, until somebody plays on in it.

    A disk that turned read-only leaves an old save and no mark on it. Were that a won game, it
    would open the cabinet for whoever is in the room after the next boot.
    """

    def __init__(self, prop: Prop, relays: Relays, state: AnyState) -> None:
        self._prop, self._relays, self._state = prop, relays, state
        locks = set(prop.relays_of_kind("lock"))
        self._forced = locks.intersection(state.overrides.relays)  # until they are forced again
        begun = state.phase is not Phase.READY or state.cues.later or state.cues.flags
        self._distrusted = locks if begun else set()
        self._owed: set[str] = set()  # pulses that wait for play to go on
        self._kept_shut: set[str] = set()
        self._hold()

    @property
    def notes(self) -> list[str]:
        shut = sorted(self._kept_shut | self._owed)
        return [f"The restart left {name} shut, to be safe. A pulse opens it." for name in shut]

    def drive(self, state: AnyState, arrival: Input, events: Sequence[Event]) -> None:
        before, self._state = self._state, state
        wary = bool(self._distrusted or self._forced)
        if wary:
            self._reconsider(before, arrival, events)
        if wary or (state.flags, state.overrides.relays) != (before.flags, before.overrides.relays):
            self._hold()
        for event in events:
            if event.name == "pulsed":
                name = str(event.values["relay"])
                if name in self._distrusted and not isinstance(arrival, Ordered):
                    self._owed.add(name)
                else:
                    self._pulse(name)

    def _reconsider(self, before: AnyState, arrival: Input, events: Sequence[Event]) -> None:
        state = self._state
        command = arrival.command if isinstance(arrival, Ordered) else None
        obeyed = any(event.name == "ordered" for event in events)
        by_hand = not isinstance(arrival, Tick) and arrival.source != WAKING
        if state.number != before.number:
            self._distrusted, self._forced, self._owed = set(), set(), set()
        elif isinstance(command, Force):
            if obeyed:
                self._forced.discard(command.relay.strip().lower())
                self._distrusted.discard(command.relay.strip().lower())
        elif (
            (by_hand if command is None else obeyed and not isinstance(command, Release))
            and (before.phase in IN_PLAY or before.phase is Phase.READY)
            and (state.phase in IN_PLAY or state.phase is Phase.SOLVED)
        ):
            self._distrusted = set()
            owed, self._owed = self._owed, set()
            for name in sorted(owed) if before.phase in IN_PLAY else ():  # else a new group is here
                self._pulse(name)

    def _hold(self) -> None:
        relays, levels = self._prop.file.relays, flags.held(self._prop, self._state)
        doubted = self._distrusted | self._forced
        self._kept_shut = {name for name in doubted if levels[name] == relays[name].opens_at}
        for name, level in levels.items():
            self._relays.hold(name, level != (name in self._kept_shut))

    def _pulse(self, name: str) -> None:
        relay = self._prop.file.relays[name]
        self._owed.discard(name)
        self._relays.pulse(name, relay.pulse, to=relay.opens_at)
