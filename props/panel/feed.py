"""Keeps open pages up to date, at no cost to the control thread but one wake-up.

A page is sent the parts that differ from what it has. Nothing is queued for it, so one that stalls
holds no memory, and one that falls behind skips to the present.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from props.controller.controller import Controller
from props.controller.snapshot import Snapshot
from props.journal.history import Entry
from props.panel.views import Parts, log_line
from props.propfile.prop import Prop

log = logging.getLogger(__name__)

GATHER = 0.01  # seconds for a press, its relays and its pixels to finish before we take the GIL
HEARTBEAT = 1.1  # just over a second, so that a ticking clock makes it needless

_encode = msgspec.json.encode


class Page(NamedTuple):
    parts: Callable[[Prop, Snapshot], Parts]
    hears: Callable[[Prop, Entry], bool] | None = None  # which lines of the log it gets
    layout: Callable[[Prop], Parts] | None = None
    extras: Callable[[], Parts] = dict  # what is not in a snapshot


class Picture(NamedTuple):
    """One kind of page's parts at one moment, encoded once for all who watch."""

    snapshot: Snapshot
    parts: dict[str, msgspec.Raw]


class Feed:
    def __init__(self, controller: Controller, loop: asyncio.AbstractEventLoop) -> None:
        self._controller, self._prop, self._loop = controller, controller.prop, loop
        self._watchers: set[asyncio.Event] = set()
        self._pictures: dict[Page, Picture] = {}
        self._rung = False
        self._beat: asyncio.TimerHandle | None = None

    def ring(self, *_: object) -> None:
        """From any thread: something has changed."""
        if self._watchers and not self._rung:
            self._rung = True
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._loop.call_later, GATHER, self._changed)

    async def watch(self, page: Page, welcome: Callable[[], bool]) -> AsyncIterator[bytes]:
        """Lines of JSON, and an empty one as a heartbeat, for as long as `welcome()`."""
        stirred = asyncio.Event()
        self._watchers.add(stirred)
        self._pictures.pop(page, None)  # changes are not noted while nobody watches
        if self._beat is None:
            self._beat = self._loop.call_later(HEARTBEAT, self._stir)
        message: Parts = {"prop": page.layout(self._prop)} if page.layout else {}
        had: Picture | None = None
        try:
            while welcome():
                stirred.clear()
                picture = self._picture(page)
                if picture is not had:
                    message |= self._news(page, had, picture)
                yield (_encode(message) if message else b"") + b"\n"
                message, had = {}, picture
                await stirred.wait()
        finally:
            self._watchers.remove(stirred)

    def _changed(self) -> None:
        self._rung = False
        self._pictures.clear()
        self._stir()

    def _stir(self) -> None:
        if self._beat:
            self._beat.cancel()
        self._beat = self._loop.call_later(HEARTBEAT, self._stir) if self._watchers else None
        for stirred in self._watchers:
            stirred.set()

    def _picture(self, page: Page) -> Picture:
        if page not in self._pictures:
            snapshot = self._controller.snapshot
            parts = self._parts(page, snapshot) | page.extras()
            encoded = {name: msgspec.Raw(_encode(part)) for name, part in parts.items()}
            self._pictures[page] = Picture(snapshot, encoded)
        return self._pictures[page]

    def _parts(self, page: Page, snapshot: Snapshot) -> Parts:
        try:
            return page.parts(self._prop, snapshot)
        except Exception:
            # When the game itself is at fault, the operator needs the panel most.
            if not snapshot.health.get("game"):
                log.exception("The game could not be shown on the panel.")
            gameless = replace(snapshot.state, game=None, attempt=None)
            return page.parts(self._prop, replace(snapshot, state=gameless))

    def _news(self, page: Page, had: Picture | None, now: Picture) -> Parts:
        old = had.parts if had else {}
        news: Parts = {name: part for name, part in now.parts.items() if old.get(name) != part}
        if page.hears:
            entries = now.snapshot.log
            afresh = had is None or had.snapshot.state.number != now.snapshot.state.number
            if had and not afresh:
                unsent = now.snapshot.logged - had.snapshot.logged
                entries = entries[max(0, len(entries) - unsent) :]
            lines = [log_line(entry) for entry in entries if page.hears(self._prop, entry)]
            if lines or afresh:
                news["log"] = {"afresh": afresh, "lines": lines}
        return news
