"""What the tamperer's cards do."""

from props.games.tampering.play import Play
from props.games.tampering.settings import TAMPERER
from props.games.tampering.state import Hand
from props.model.errors import Refused
from props.model.text import say


def take_tool(play: Play, name: str) -> None:
    tool, held = play.settings.tools[name], play.state.hands[TAMPERER].tools
    if name in held:
        raise Refused("tool-had", tool=say(f"tool.{name}"))
    play.set_hand(TAMPERER, tools=held | {name: 0})
    play.turn.announce(
        "tool",
        tool=say(f"tool.{name}"),
        dice=say("tool-dice", dice=tool.dice, kind=say(f"kind.{tool.kind}")) if tool.dice else "",
        beam=say("tool-beam") if tool.beam else "",
        uses=say("tool-uses", uses=tool.uses) if tool.uses else "",
    )


def take_character(play: Play, name: str) -> None:
    """Tools stay on the bench, but the scientist's run was the last character's."""
    character, hand = play.settings.characters[name], play.state.hands[TAMPERER]
    pool = min(hand.pool, character.pool) if play.state.combat else character.pool
    tools = dict.fromkeys(character.tools, 0) | hand.tools
    play.set(hands=play.state.hands | {TAMPERER: Hand(pool, tools, name)})
    play.turn.announce("character", character=say(f"character.{name}"))
