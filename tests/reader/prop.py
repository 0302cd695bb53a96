"""A small prop with three cards, which open its cabinet when fed in order."""

NUMBERS = [1042, 1, 39_668]


def write_prop(folder, *, title="First", text="Ink.", briefing="Find the ledger.", more=""):
    path = folder / "prop.toml"
    path.write_text(
        f"""
name = "The Counting House"
game = "tampering"
time_limit = "20m"
briefing = "{briefing}"
goal = ["in-order"]
start_on = ["card"]
buttons = {{ d6 = 5, next = 6, go = 13 }}
keys.mill.pin = 26
relays.cabinet = {{ pin = 24, kind = "lock", unpowered = "locked", pulse_on = "solved" }}
sequences.in-order.cards = ["first", "second", "third"]
tampering.goal = ["hatch-unlocked"]
tampering.constructs.hatch = {{ effects = ["unlock"], rating = 12 }}

[cards]
first = {{ number = {NUMBERS[0]}, title = "{title}", text = "{text}" }}
second.number = {NUMBERS[1]}
third.number = {NUMBERS[2]}

{more}
""",
        encoding="utf-8",
    )
    return path
