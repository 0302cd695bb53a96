"""One of every kind of screen. `python -m tests.screen.scenes FILE.png` draws them on a sheet."""

import io
import sys

from msgspec.structs import replace
from PIL import Image

from props.model.scene import Banner, DiceCall, Die, Menu, Notice, Scene, Strip
from props.screen.draw import pages, png

RUNNING = Strip("RUNNING", False, (1, 3), "18:42")
LOCKDOWN = Strip("LOCKDOWN", True, (2, 3), "12:07")
EVERY_DIE = (20, 12, 10, 8, 6, 4)
POOL = tuple(Die(6, (n * 5 % 6 + 1,)) for n in range(20))
CHOICE = Menu("Read the ledger", "Slow and quiet. She is unlikely to notice you.", "72%", 2, 5)
FACTS = ("Store: Byron holds it", "Mill: read, 2 rounds")
STORY = (
    "“Paid to Mr Éluard of Łódź, £500 — for silence.” The rest is in a hand that you know well: "
    "the Minister has signed every page, and dated the last of them tomorrow."
)


def call(*dice, text="Need 7 or more\nPress d8 twice"):
    return Scene(RUNNING, DiceCall("Break in", text, dice), go_hint="Roll")


def notice(*fields):
    return Scene(RUNNING, Notice(*fields), go_hint="Go on", more_hint="More")


SCENES = {
    "attract": Scene(
        Strip("READY"),
        Banner("The Engine Room", "Press GO to wake the Mill.", (), "gear"),
        go_hint="Start",
    ),
    "menu": Scene(RUNNING, CHOICE, "Other", "Choose"),
    "duel": Scene(RUNNING, replace(CHOICE, seat="Lovelace", facts=FACTS), "Other", "Choose"),
    "crowded": Scene(
        RUNNING, replace(CHOICE, count=14, facts=FACTS, detail="One\nTwo\nThree"), "Other", "Choose"
    ),
    "wanted": call(*(Die(sides, (), True) for sides in EVERY_DIE[:5])),
    "exploding": call(Die(8, (8,), True), Die(6, (6, 2)), Die(4, (), True)),
    "rolled": call(Die(20, (17,)), Die(12, (12, 3)), Die(10, (10,)), Die(100, (100,))),
    "six wanted": call(*(Die(sides, (), True) for sides in EVERY_DIE)),
    "six rolled": call(*(Die(sides, (sides - 1,)) for sides in EVERY_DIE[:5]), Die(4, (4,), True)),
    "pool wanted": call(*[Die(6, (), True)] * 20, text="Sixes count\nPress d6"),
    "pool": notice("The lock gives", "Three sixes.", True, POOL),
    "long chain": notice(
        "Astounding", "Six successes.", True, (Die(12, (12, 12, 4)), Die(6, (6, 6, 6, 1))), 47
    ),
    "success": notice(
        "You are in", "11 beats 7. Page two is yours.", True, (Die(8, (8, 1)), Die(6, (2,))), 11
    ),
    "failure": notice(
        "She holds you off",
        "You needed 7. The Lovelace hears the gears slip, and looks up.",
        False,
        (Die(8, (3,)), Die(4, (2,))),
        5,
    ),
    "story": notice("Page three", STORY),
    "lockdown": Scene(
        LOCKDOWN, Banner("Lockdown!", "The Mill has stopped. Find her key and turn it.", (), "key")
    ),
    "card": Scene(RUNNING, Banner("Feed a card", "Any will do.", FACTS, "card")),
    "solved": Scene(
        Strip("SOLVED", False, (3, 3), "07:15"),
        Banner("The cabinet opens", "Well done.", (), "star"),
    ),
    "failed": Scene(
        Strip("FAILED", True, (4, 12), "00:00"),
        Banner("Out of time", "The guards are at the door.", (), "cross"),
    ),
    "long hints": Scene(
        replace(RUNNING, status="Maschine läuft rund"), CHOICE, "Etwas anderes", "Auswählen"
    ),
    "latin": notice("", "".join(map(chr, range(0xC0, 0x180)))),
}

if __name__ == "__main__":
    frames = [frame for scene in SCENES.values() for frame in pages(scene)]
    sheet = Image.new("RGB", (4 * 400, (len(frames) + 3) // 4 * 208), "#444")
    for n, frame in enumerate(frames):
        sheet.paste(Image.open(io.BytesIO(png(frame, 3))), (n % 4 * 400 + 8, n // 4 * 208 + 8))
    sheet.save(sys.argv[1])
