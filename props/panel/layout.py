"""What the pages build their controls from. It stays the same while the prop runs."""

from hal import cardcode
from props.console.keys import turned_with
from props.model.commands import BARE, COMMANDS, AddTime
from props.model.fields import BUTTONS
from props.panel.feed import Parts
from props.panel.forms import forms, help_of
from props.propfile.prop import Prop

# A game has these commands only if it has a referee's action of the same name.
THE_GAMES_OWN = {"alarm", "caught", "lockdown"}


def hardware(prop: Prop) -> Parts:
    file = prop.file
    sets_of_keys = dict.fromkeys(tuple(sorted(turned_with(prop, key))) for key in file.keys)
    return {
        "name": file.name,
        "buttons": [button for button in BUTTONS if button in file.buttons],
        "operator": list(file.operator),
        "keys": [{"names": names, "title": key_title(names)} for names in sets_of_keys],
        "inputs": list(file.inputs),
        "emergency": file.emergency is not None,
        "relays": [
            {"name": name, "kind": relay.kind, "opens_at": relay.opens_at}
            for name, relay in file.relays.items()
        ],
        "cards": [
            {"name": name, "title": prop.card_title(name), "text": card.text, "number": card.number}
            for name, card in file.cards.items()
        ],
    }


def for_console(prop: Prop) -> Parts:
    numbers = (card.number for card in prop.file.cards.values())
    return hardware(prop) | {
        "holes": {number: cardcode.centres(number) for number in numbers if number},
        "card_size": {
            "length": cardcode.LENGTH,
            "width": cardcode.WIDTH,
            "hole": cardcode.HOLE_DIAMETER,
        },
    }


def for_operator(prop: Prop) -> Parts:
    file = prop.file
    lacked = THE_GAMES_OWN - {kind.tag() for kind in prop.game.action_types}
    commands = [name for name in BARE if name not in lacked]
    timed = [AddTime.tag()] if file.time_limit is not None else []
    return hardware(prop) | {
        "commands": {name: help_of(COMMANDS[name]) for name in (*commands, *timed)},
        "exits": bool(prop.relays_of_kind("exit-lock")),
        "stations": {seat: prop.buttons_at(seat) for seat in file.stations},
        "hints": file.hints,
        "checklist": file.restock.checklist,
        "forms": forms(prop.game),
    }


def key_title(names: tuple[str, ...]) -> str:
    return " and ".join(names).replace("-", " ").capitalize() + (" keys" if names[1:] else " key")
