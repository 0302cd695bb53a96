"""A plain tabletop console for Cyberpathy, on which a test decides every roll."""

import tomllib
from contextlib import closing, contextmanager
from pathlib import Path

from props.propfile.loading import build
from tests.room import TestRoom, merged

# He acts in Segments 3, 6, 9 and 12, and hits on 18 or less. The box acts in Segment 7.
TABLE = """
[characters.metalhead]
ego = 30
end = 100
programming = 13
security_systems = 12
powers = [
    { kind = "link", affects = "both" },
    { kind = "scanning", dice = 20 },
    { kind = "cyberpathy", dice = 20 },
    { kind = "control", dice = 20 },
    { kind = "control", dice = 10, affects = "living" },
    { kind = "illusions", dice = 20 },
    { kind = "blast", dice = 4, affects = "both" },
]

[machines.box]
speed = 1
in_sight = true
"""

HIT, MISS = 3, 18  # also a roll that is made, and one that is not


def prop(settings):
    """Feats are aimed at the box unless they say otherwise."""
    game = merged(tomllib.loads(TABLE), tomllib.loads(settings))
    game.setdefault("goal", {"never": "Do as you like."})
    game["boons"] = {"never": {}, **game.get("boons", {})}
    for feat in game.get("feats", {}).values():
        feat.setdefault("machine", "box")
    jobs = [("boon", name) for name in game["boons"]]
    jobs += [("character", name) for name in game["characters"]]
    file = {
        "name": "Table",
        "game": "cyberpathy",
        "buttons": {"d6": 5, "next": 6, "go": 13},
        "keys": {"reset": {"pin": 26}},
        "cards": {name: {"number": n, job: name} for n, (job, name) in enumerate(jobs, 1)},
        "cyberpathy": game,
    }
    return build(Path("table.toml"), file)


class Table(TestRoom):
    def load(self, *rolls):
        """Each is a total, or a tuple of faces."""
        for roll in rolls:
            given = {"faces": roll} if isinstance(roll, tuple) else {"total": roll}
            assert self.command("dice", **given) is None

    def use(self, feat, *rolls):
        """Chooses from the menu and reads on. Gives all that was logged, and uses every roll."""
        return self._logged(lambda: self.do(f"choose {feat}; read"), rolls)

    def rule(self, ruling, *rolls):
        return self._logged(lambda: self.do(f"referee {ruling}; read"), rolls)

    def _logged(self, act, rolls):
        self.load(*rolls)
        since = len(self.entries)
        act()
        assert not self.state.overrides.given
        assert self.state.attempt is None
        return "\n".join(entry.line for entry in self.entries[since:])

    def targets(self, purpose):
        rolls = [event.rolled.roll for event in self.events("rolled")]
        return [roll.target for roll in rolls if roll.purpose == purpose]

    @property
    def menu(self):
        return [action.called for action in self.prop.game.actions(self.game, self.game.acting)]

    @property
    def box(self):
        return self.game.nodes["box"]


@contextmanager
def table(settings):
    with closing(Table(prop(settings))) as room:
        room.do("press go")
        yield room
