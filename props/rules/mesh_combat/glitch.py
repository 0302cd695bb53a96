"""When software glitches, and how."""

from enum import StrEnum

from props.rules.dice import Dice, Roll


class Glitch(StrEnum):
    LOST_CONNECTIVITY = "lost-connectivity"
    ENCODING_ERROR = "encoding-error"
    MEMORY_LOSS = "memory-loss"
    HUNG_PROCESS = "hung-process"
    OVERLOAD = "overload"


GLITCH_TABLE = dict(enumerate((Glitch.LOST_CONNECTIVITY, *Glitch), start=1))


def roll_glitch(dice: Dice) -> Glitch:
    return GLITCH_TABLE[dice(Roll("", "glitch", (6,))).total]


def overload_turns(dice: Dice) -> int:
    return dice(Roll("", "overload", (6,))).total


def wound_glitch_percent(wounds: int) -> int:
    """The optional rule: rolled once for each hit that wounds, counting all wounds so far."""
    return min(100, 10 * wounds)
