"""All that players, the referee and the automaton itself can do."""

from typing import Annotated

from msgspec import Meta

from props.games.automaton.settings import Difficulty, Minutes, Pounds, Rating
from props.model.action import Action, Role
from props.rules.automaton.resolution import USUAL_DIFFICULTY


class Give(Action, frozen=True):
    """Give an order."""

    order: str

    @property
    def called(self) -> str:
        return self.order


class Prove(Action, frozen=True):
    """Offer a password or token."""

    proof: str

    @property
    def called(self) -> str:
        return self.proof


class Meddle(Action, frozen=True):
    """The rival tries a trick."""

    trick: str

    @property
    def called(self) -> str:
        return self.trick


class Repair(Action, frozen=True):
    """Mend one kind of damage."""

    harm: str


class Stop(Action, frozen=True):
    """Stop it, so that the key can refill it."""


class Stoke(Action, frozen=True):
    """Have it refuel its own boiler."""


class Saline(Action, frozen=True):
    """Give its eyes their weekly saline."""


class Refurbish(Action, frozen=True):
    """Have its eyes renewed."""


class Answer(Action, frozen=True):
    """Its reaction time is up."""

    role = Role.PROP


class Obey(Action, frozen=True):
    """It tries the order in hand."""

    role = Role.PROP


class Wake(Action, frozen=True):
    """A slipped gear drops back."""

    role = Role.PROP


class Task(Action, frozen=True):
    """Roll any skill or characteristic. A load is in pounds."""

    role = Role.REFEREE
    skill: str
    difficulty: Difficulty = USUAL_DIFFICULTY
    minutes: Minutes = 0
    load: Pounds = 0
    long_range: bool = False


class Upset(Action, frozen=True):
    """Call for a reliability roll: 3 for a broken routine, 4 for a jolt, 5 for a strange order."""

    role = Role.REFEREE
    difficulty: Difficulty = USUAL_DIFFICULTY


class Hit(Action, frozen=True):
    """Roll an Effect against its BODY, for the weapon's column A, B or C."""

    role = Role.REFEREE
    effect: Difficulty
    cause: str = "blow"
    a: str = "bruised"
    b: str = "flesh-wound"
    c: str = "injury"


class Inflict(Action, frozen=True):
    """Do it damage with no roll of Effect."""

    role = Role.REFEREE
    harm: str


class Immerse(Action, frozen=True):
    """Put it under water."""

    role = Role.REFEREE


class SpoilEyes(Action, frozen=True):
    """Kill its eyes, with poison in their saline or with heat or cold."""

    role = Role.REFEREE


class Worsen(Action, frozen=True):
    """Let untreated damage get a step worse."""

    role = Role.REFEREE


class PassTime(Action, frozen=True):
    """Minutes of running use up its power. Days on the shelf age its eyes."""

    role = Role.REFEREE
    minutes: Minutes = 0
    days: Annotated[int, Meta(ge=0, le=3_650)] = 0
    tended: bool = False  # somebody sees to the saline


class SetMechanic(Action, frozen=True):
    """Change the skill of whoever makes repairs."""

    role = Role.REFEREE
    rating: Rating


class Alarm(Action, frozen=True):
    """Make it doubt the players, and ask for their proof again."""

    role = Role.REFEREE


class Lockdown(Action, frozen=True):
    """Stop it until the key is turned."""

    role = Role.REFEREE


CHORES = (Repair, Stop, Stoke, Saline, Refurbish)
ACTIONS = (
    *(Give, Prove, Meddle, *CHORES, Answer, Obey, Wake),
    *(Task, Upset, Hit, Inflict, Immerse, SpoilEyes, Worsen, PassTime, SetMechanic),
    *(Alarm, Lockdown),
)
