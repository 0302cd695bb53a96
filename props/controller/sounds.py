"""Plays the sounds of cues. They hang on events, so a restart plays none again."""

from collections.abc import Sequence

from hal.speaker import Speaker
from props.controller.snapshot import Snapshot, cue_of
from props.journal.history import Entry
from props.propfile.prop import Prop


def sound_cues(prop: Prop, speaker: Speaker, snapshot: Snapshot, entries: Sequence[Entry]) -> None:
    for entry in entries:
        if entry.event.name in ("reset", "disabled"):
            speaker.stop()
        elif cue := cue_of(prop, entry.event):
            if cue.stop:
                speaker.stop(prop.sound(cue.stop))
            if cue.play:
                speaker.play(prop.sound(cue.play))
            if cue.loop:
                speaker.play(prop.sound(cue.loop), loop=True)
