"""What the prop looks and sounds like, for a browser."""

import asyncio
from collections.abc import Callable, Sequence

from props.controller.simulator import Hands
from props.controller.snapshot import Snapshot, cue_of
from props.journal.history import Entry
from props.panel.feed import Parts
from props.propfile.prop import Prop

LATEST_SOUNDS = 12
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Screen:
    """The simulated OLED's own RAM. A real one cannot be read, so there it is what was sent."""

    def __init__(
        self, prop: Prop, hands: Hands | None, sent: Callable[[], Sequence[bytes]]
    ) -> None:
        self._oled = hands.simulator.panel if hands else None
        self._upside_down = prop.file.display.upside_down
        self._sent = sent  # the frames that may be showing

    def frame(self) -> bytes:
        if self._oled is None:
            return self._sent()[0]
        lit = self._oled.frame
        return lit[::-1].translate(_MIRRORED) if self._upside_down else lit

    def part(self) -> Parts:
        return {"screen": self.frame()}  # JSON carries bytes as base64

    async def settled(self) -> bytes:
        """Gives the display's thread a moment to send what the last input drew."""
        for _ in range(250):
            frame = self.frame()
            # Stripped, because it may stand shifted against burn-in.
            if frame.strip(b"\0") in (sent.strip(b"\0") for sent in self._sent()):
                break
            await asyncio.sleep(0.002)
        return frame


class Sounds:
    """Notes what the cues play. `hear` runs on the control thread, and replaces values whole."""

    def __init__(self, prop: Prop) -> None:
        self._prop = prop
        self.names = {name for cue in prop.file.cues for name in (cue.play, cue.loop) if name}
        self._looping: frozenset[str] = frozenset()
        self._latest: tuple[tuple[int, str, str], ...] = ()

    def hear(self, snapshot: Snapshot, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry.event.name in ("reset", "disabled"):
                self._looping = frozenset()
                self._note("stop", "")
            elif cue := cue_of(self._prop, entry.event):
                if cue.stop:
                    stopped = self._prop.sound(cue.stop)
                    for name in self.names:
                        if self._prop.sound(name) == stopped:
                            self._looping -= {name}
                            self._note("stop", name)
                if cue.play:
                    self._note("play", cue.play)
                if cue.loop:
                    self._looping |= {cue.loop}

    def part(self) -> Parts:
        return {"sounds": {"looping": sorted(self._looping), "latest": self._latest}}

    def _note(self, verb: str, name: str) -> None:
        serial = self._latest[-1][0] + 1 if self._latest else 1
        self._latest = (*self._latest, (serial, verb, name))[-LATEST_SOUNDS:]
