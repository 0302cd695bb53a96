"""Who acts first in each turn of a fight."""

from typing import NamedTuple

from props.rules.dice import Dice, Roll


class Fighter(NamedTuple):
    initiative: int  # (INT + REF) / 5
    who: str = ""

    def roll(self, dice: Dice) -> int:
        throw = dice(Roll(self.who, "initiative", (6,)))
        return self.initiative + throw.total + throw.bonus


def is_quicker(dice: Dice, intruder: Fighter, defender: Fighter) -> bool:
    """A tie goes to the defender, who is at home. What is certain is not rolled."""
    lead = intruder.initiative - defender.initiative
    if not -5 < lead <= 5:
        return lead > 0
    return defender.roll(dice) < intruder.roll(dice)
