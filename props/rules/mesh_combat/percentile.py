"""The d100 test, alone and opposed."""

from msgspec import Struct

from props.rules.dice import Dice, Roll

MOST_MODIFIER = 60
RETRY = -10
POOL_BONUS = 20
WOUND = -10


class Test(Struct, frozen=True):
    target: int
    roll: int  # 00 to 99
    defaulting: bool = False  # made with an aptitude, for want of the skill

    @property
    def succeeded(self) -> bool:
        return self.roll <= highest_success(self.target)

    @property
    def critical(self) -> bool:
        return self.roll % 11 == 0 and not (self.defaulting and self.succeeded)

    @property
    def superior(self) -> int:
        """How many superior successes, or superior failures. A critical takes their place."""
        if self.critical:
            return 0
        if self.succeeded:
            return (self.roll >= 33) + (self.roll >= 66)
        return (self.roll <= 66) + (self.roll <= 33)

    @property
    def rank(self) -> int:
        """Its place in an opposed test: failures, successes by roll, then criticals by roll."""
        return self.roll + 100 * self.critical if self.succeeded else -1

    @property
    def result(self) -> str:
        grade = "critical " if self.critical else ("", "superior ", "two superior ")[self.superior]
        noun = ("failure", "success"), ("failures", "successes")
        return grade + noun[self.superior == 2][self.succeeded]


class Tester(Struct, frozen=True):
    """Somebody about to make a test."""

    skill: int
    modifier: int = 0
    who: str = ""
    defaulting: bool = False

    def target(self, bonus: int = 0) -> int:
        return self.skill + max(-MOST_MODIFIER, min(MOST_MODIFIER, self.modifier + bonus))

    def at(self, modifier: int) -> "Tester":
        return Tester(self.skill, self.modifier + modifier, self.who, self.defaulting)

    def test(self, dice: Dice, purpose: str) -> Test:
        throw = dice(Roll(self.who, purpose, (100,), target=highest_success(self.target())))
        return Test(self.target(throw.bonus), throw.total % 100, self.defaulting)


def teamwork(helpers: int) -> int:
    return min(30, 10 * helpers)


def highest_success(target: int) -> int:
    """00 always succeeds, and 99 always fails."""
    return 0 if target < 0 else 98 if target > 98 else target


def wins(test: Test, opposition: Test | None) -> bool:
    """The higher success wins, a critical before any other; equal criticals go to the skill."""
    if opposition is None or not test.succeeded:
        return test.succeeded
    if test.critical and test.rank == opposition.rank:
        return test.target > opposition.target
    return test.rank > opposition.rank


def befalls(dice: Dice, purpose: str, percent: int) -> bool:
    """A flat chance: 10% is 00 to 09. What is certain is not rolled."""
    if percent >= 100:
        return True
    throw = dice(Roll("", purpose, (100,)))
    return throw.total % 100 < percent - throw.bonus
