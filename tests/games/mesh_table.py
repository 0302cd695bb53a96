"""A referee's table for mesh combat, with something of every kind on it."""

import tomllib
from pathlib import Path

from props.propfile.loading import build
from tests.room import merged

ARENA = """
name = "Arena"
game = "mesh-combat"
buttons = { next = 6, go = 13 }
keys.override.pin = 26
cards.cloak = { number = 1, boon = "cloak" }
cards.kit = { number = 2, boon = "kit" }
cards.ace = { number = 3, character = "ace" }

[mesh-combat]
goal = []
glitch_picks = "referee"
intruder = { infosec = 60, initiative = 12, account = "admin", mind = "muse" }
defender = { infosec = 70, mind = "sysop", played_by = "person" }
devices.host = {}
devices.inserts = { owner = "intruder", implanted = true }
software.muse = { kind = "ali", on = ["inserts"] }
software.brain = { kind = "cyberbrain", on = ["inserts"] }
software.sysop = { kind = "agent", on = ["host"] }
software.camera = { kind = "app", on = ["host"] }
software.door = { kind = "service", on = ["host"] }
boons.cloak = { hidden = true }
boons.kit = { damage_dice = 1, armour = 5, pool = 1 }
characters.ace = { infosec = 90 }
"""


def arena(changes=""):
    written = merged(tomllib.loads(ARENA), {"mesh-combat": tomllib.loads(changes)})
    return build(Path("arena.toml"), written)


def play(room, choice, *rolls):
    """Takes an action with exactly these rolls, and gives what each was asked to roll under."""
    before = len(room.events("rolled"))
    room.do("".join(f"faces {faces};" for faces in rolls) + f"choose {choice}")
    while room.state.attempt:
        room.do("roll")
    assert not room.state.overrides.given
    return [event.rolled.roll.target for event in room.events("rolled")[before:]]


def wait_out(room, actions):
    room.do("choose wait;" * actions)


def sit_down(open_room, changes="", inside=True):
    """Two people, with the intruder logged in as admin. It is the intruder's turn."""
    room = open_room(arena(changes))
    room.do("command start")
    if inside:
        room.do("choose log-in; choose wait")
    return room


def offered(room, seat):
    return {
        " ".join([action.called, *(getattr(action, name) for name in action.__struct_fields__)])
        for action in room.prop.game.actions(room.game, seat)
    }


def health(room, name):
    return room.game.process(name).health
