"""What can be done in a game of tampering."""

from props.games.tampering.settings import Effect, Pool, Rating
from props.model.action import Action, Role


class Tamper(Action, frozen=True):
    """Try for one effect. On a construct that you have PWNED it needs no roll."""

    construct: str
    effect: Effect


class LetGo(Action, frozen=True):
    """Release a construct that you have PWNED."""

    construct: str


class Wait(Action, frozen=True):
    """Let the turn pass. It refills your combat pool."""


class Rate(Action, frozen=True):
    """The builders' dice are rolled for constructs that have no rating."""

    role = Role.PROP


class Settle(Action, frozen=True):
    """A glitch has run its course."""

    role = Role.PROP


class Impose(Action, frozen=True):
    """Bring about an effect with no roll, as when you rule that a tie was enough."""

    role = Role.REFEREE
    construct: str
    effect: Effect


class SetRating(Action, frozen=True):
    """Change a construct's tamper rating."""

    role = Role.REFEREE
    construct: str
    rating: Rating


class Contact(Action, frozen=True):
    """Say whether the tamperer can touch a construct, whatever the prop file says."""

    role = Role.REFEREE
    construct: str
    touching: bool = True


class Kill(Action, frozen=True):
    """A construct dies or is wrecked, which ends any control over it."""

    role = Role.REFEREE
    construct: str


class SetPool(Action, frozen=True):
    """Say how many dice a seat has left to spend in combat."""

    role = Role.REFEREE
    side: str
    dice: Pool


class Alarm(Action, frozen=True):
    """Combat begins: each attempt costs a die from the pool."""

    role = Role.REFEREE


class StandDown(Action, frozen=True):
    """Combat ends."""

    role = Role.REFEREE


class Lockdown(Action, frozen=True):
    """Nothing can be done until the key is turned."""

    role = Role.REFEREE


class Caught(Action, frozen=True):
    """The tamperer is caught, and loses."""

    role = Role.REFEREE


ACTIONS = (
    *(Tamper, LetGo, Wait, Rate, Settle),
    *(Impose, SetRating, Contact, Kill, SetPool, Alarm, StandDown, Lockdown, Caught),
)
