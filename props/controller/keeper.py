"""Holds the state, and sees that the journal has each change before anybody else does."""

from collections import deque
from collections.abc import Iterator, Sequence
from secrets import randbits

from msgspec.structs import replace

from props.console import clock, logbook, scenes
from props.console.state import AnyState, State
from props.journal import history, resuming
from props.journal.history import Entry
from props.journal.journal import Journal
from props.model.event import REFEREE, Event
from props.model.fields import SECOND
from props.model.phase import Phase
from props.propfile.prop import Prop

SAVE_EVERY = 10 * SECOND
LOG_LENGTH = 100


class Keeper:
    def __init__(self, prop: Prop, journal: Journal, seed: int | None) -> None:
        self._prop, self._journal = prop, journal
        self.resumed = resuming.saved_state(prop, journal, lambda state: scenes.scene(prop, state))
        number = journal.save.number + 1 if journal.save else 1
        self.state: AnyState = self.resumed or State(seed or randbits(63), number=number)
        self.log: deque[Entry] = deque(maxlen=LOG_LENGTH)  # this game's latest
        self.logged = 0
        self._saved_at = self.state.now
        self._fresh: list[Entry] = []
        if self.resumed and journal.save:
            self.log += history.entries(journal.folder, journal.save.game, LOG_LENGTH)
            self.logged = len(self.log)

    def begin(self, notes: Sequence[str]) -> None:
        """The first commit, which marks the resume as done and logs what the operator must know."""
        state, journal = self.state, self._journal
        journal.notes += [f"A restart cut short the pulse of {name}." for name in state.cues.pulses]
        journal.notes += notes
        events = [Event("fault", {"text": note}, (REFEREE,)) for note in journal.notes]
        self.keep(replace(state, cues=replace(state.cues, pulses={})), events, always=True)

    @property
    def save_due(self) -> int | None:
        """A running clock is saved, and a failing disk tried again. An idle prop writes nothing."""
        busy = self.state.phase is Phase.RUNNING or self._journal.fault
        return self._saved_at + SAVE_EVERY if busy else None

    def keep(self, state: AnyState, events: Sequence[Event], *, always: bool = False) -> None:
        before, due = self.state, self.save_due
        entries = list(self._entries(before, state, events))
        changed = events or always or replace(state, now=before.now) != before
        if state.number != before.number:
            self._journal.notes.clear()
        if changed or (due is not None and due <= state.now):
            self._journal.commit(state, entries)
            self._saved_at = state.now
        self.state = state
        for entry in entries:
            if entry.event.name == "reset":
                self.log.clear()
            self.log.append(entry)
        self.logged += len(entries)
        self._fresh += entries

    def take_fresh(self) -> list[Entry]:
        """The entries since this was last called."""
        fresh, self._fresh = self._fresh, []
        return fresh

    def _entries(
        self, before: AnyState, after: AnyState, events: Sequence[Event]
    ) -> Iterator[Entry]:
        # Up to and including a reset, events are timed by the old game's clock.
        timer = after if after.number == before.number else replace(before, now=after.now)
        for event in events:
            yield Entry(clock.played(timer), logbook.line(self._prop, event), event)
            if event.name == "reset":
                timer = after
