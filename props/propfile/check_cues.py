"""Checks of flags, conditions, the goal and cues."""

from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from props.model.errors import Problem, unknown
from props.model.fields import Condition
from props.model.phase import Phase
from props.propfile.prop import SOUNDS, Prop
from props.propfile.schema import WON, Cue

SOUND_FILES = (".wav", ".ogg", ".mp3", ".flac")

# The events and changes of flag that each command can set off.
_SETS_OFF = {
    "start": ("started", "running", "not ready", "resumed", "not paused"),
    "pause": ("paused", "not running"),
    "resume": ("resumed", "running", "not paused"),
    "solve": (
        "solved",
        WON,
        "not running",
        "not paused",
        "not ready",
        "not failed",
        "not lockdown",
    ),
    "fail": ("failed", "not running", "not paused"),
    "reset": ("reset", "ready"),
    "restock": ("reset", "ready", "restocked"),
    "disable": ("disabled", "not running", "not paused", "not ready", "not solved", "not failed"),
    "enable": ("enabled", "not disabled", "ready", "running", "paused"),
    "release": ("released",),
    "alarm": ("alarm",),
    "caught": ("caught", "not alarm", "failed", "not running"),
    "lockdown": ("lockdown",),
    "succeed": (),
    "undo": ("undone",),
}


def problems(prop: Prop) -> Iterator[Problem]:
    file = prop.file
    yield from _clashes(prop)
    yield from _goal(prop)
    for key in ("time_limit", "reset_after", "turn_timeout"):
        if getattr(file, key) == 0:
            yield Problem(key, "This cannot be zero. Give a length, or remove it.")
    yield from _condition(prop, "restock.ready_when", file.restock.ready_when)
    for name, relay in file.relays.items():
        yield from _condition(prop, f"relays.{name}.on_while", relay.on_while or ())
        for trigger in relay.pulse_on:
            yield from _trigger(prop, f"relays.{name}.pulse_on", trigger)
    for number, cue in enumerate(file.cues, 1):
        for key, message in _cue(prop, cue):
            yield Problem(f"cues[{number}].{key}", message)
    yield from _loops(prop)


def _clashes(prop: Prop) -> Iterator[Problem]:
    file = prop.file
    stock = {*Phase, WON, *prop.game.flag_names()}
    stock.update(key[6:] for key in prop.stock_texts if key.startswith("event."))
    own = [
        *((f"inputs.{name}", name) for name in file.inputs),
        *((f"sequences.{name}", name) for name in file.sequences),
        *((f"messages.{name}", name) for name in file.messages),
        *(("cues", name) for name in sorted(prop.own_flags)),
    ]
    uses = Counter(name for _, name in own)
    for key, name in own:
        if name in stock or uses[name] > 1:
            yield Problem(key, f'"{name}" is already a flag or an event. Choose another name.')


def _condition(prop: Prop, key: str, condition: Condition) -> Iterator[Problem]:
    terms = set(condition)
    for term in condition:
        if (flag := term.removeprefix("not ")) not in prop.flag_names:
            yield Problem(key, unknown("flag or phase", flag, prop.flag_names))
        elif f"not {term}" in terms:
            yield Problem(key, f'"{term}" and "not {term}" never hold together. Keep one.')
    if len(terms & set(Phase)) > 1:
        yield Problem(key, "All of these must hold at once, and a prop is in one phase. Keep one.")


def _trigger(prop: Prop, key: str, trigger: str) -> Iterator[Problem]:
    if trigger.startswith("not "):
        yield from _condition(prop, key, (trigger,))
    elif trigger not in prop.flag_names and trigger not in prop.event_names:
        yield Problem(key, unknown("event or flag", trigger, prop.flag_names | prop.event_names))


def _goal(prop: Prop) -> Iterator[Problem]:
    goal = prop.file.goal
    yield from _condition(prop, "goal", goal)
    if all(term.startswith("not ") or term == Phase.RUNNING for term in goal):
        yield Problem("goal", f'This asks the players for nothing. Add "{WON}" or another flag.')
    for term in goal:
        if term == "not running" or (term in set(Phase) and term != Phase.RUNNING):
            yield Problem("goal", f'"{term}" cannot be reached while the game runs. Remove it.')


def _cue(prop: Prop, cue: Cue) -> Iterator[Problem]:
    yield from _trigger(prop, "when", cue.when)
    yield from _condition(prop, "only_if", cue.only_if)
    if replace(cue, only_if=(), after=0) == Cue(when=cue.when):
        yield Problem("when", "This cue does nothing. Add pulse, play, show, set or command.")
    if cue.pulse and cue.pulse not in (relays := prop.relays_of_kind("effect", "lock")):
        yield Problem("pulse", unknown("effect or lock", cue.pulse, relays))
    if cue.clear and cue.clear not in prop.own_flags:
        yield Problem("clear", unknown("flag that a cue sets", cue.clear, prop.own_flags))
    if cue.add_time and prop.file.time_limit is None:
        yield Problem("add_time", "The prop has no time_limit to add to. Give it one.")
    for key, sound in (("play", cue.play), ("loop", cue.loop), ("stop", cue.stop)):
        if sound is not None and (message := _sound(prop, sound)):
            yield Problem(key, message)


def _sound(prop: Prop, name: str) -> str | None:
    path = prop.sound(name)
    if path.suffix.lower() not in SOUND_FILES:
        return f"A sound's file must end in one of: {', '.join(SOUND_FILES)}."
    if path.is_file():
        return None
    if path.parent == SOUNDS:
        return unknown("bundled sound", name, (sound.stem for sound in SOUNDS.glob("*.wav")))
    return f"There is no file {path}. Put the sound there, or name a bundled one such as bell."


def _loops(prop: Prop) -> Iterator[Problem]:
    # Triggers are nodes too, so that the graph grows with the cues and not with their square.
    graph: TopologicalSorter[int | str] = TopologicalSorter()
    goal = prop.file.goal
    for number, cue in enumerate(prop.file.cues, 1):
        graph.add(number, cue.when)
        for trigger in _set_off_by(cue):
            graph.add(trigger, number)
    for term in goal:
        if term.removeprefix("not ") in prop.own_flags:
            graph.add("solved", term)
    try:
        graph.prepare()
    except CycleError as error:
        ring = error.args[1][:-1]
        first = min(node for node in ring if isinstance(node, int))
        chain = " > ".join(f"cues[{n}]" if isinstance(n, int) else f'"{n}"' for n in ring[:20])
        yield Problem(f"cues[{first}]", f"These cues go round in a loop: {chain}. Break it.")


def _set_off_by(cue: Cue) -> Iterator[str]:
    yield "cue"
    caused = {
        cue.set: cue.set,
        f"not {cue.clear}": cue.clear,
        "pulsed": cue.pulse,
        "shown": cue.show,
        "time-added": cue.add_time > 0,
        "time-taken": cue.add_time < 0,
        "cue-refused": cue.command,
    }
    yield from (trigger for trigger, given in caused.items() if trigger and given)
    if cue.command:
        yield from _SETS_OFF[cue.command]
