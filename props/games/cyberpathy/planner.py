"""Sensible play: the cheapest chain of moves that leads to the next flag of the goal."""

from collections.abc import Sequence
from math import inf

from props.games.cyberpathy.moves import Move
from props.games.cyberpathy.settings import Settings
from props.games.cyberpathy.state import State
from props.games.cyberpathy.terms import Terms, chance_of
from props.rules.cyberpathy.odds import check_chance

Route = tuple[float, Move | None]  # the Phases that it should take, and its first move


def first_move(
    settings: Settings, state: State, moves: Sequence[Move], flags: frozenset[str]
) -> Move | None:
    routes: dict[str, Route] = {}

    def route(condition: str) -> Route:
        if condition not in routes:
            routes[condition] = (inf, None)  # a chain may not lead back through itself
            ways = [through(move) for move in moves if condition in move.provides]
            routes[condition] = min(ways, key=lambda way: way[0], default=(inf, None))
        return routes[condition]

    def through(move: Move) -> Route:
        before = [route(condition) for condition in move.unmet(flags)]
        phases = _phases(settings, state, move) + sum(phases for phases, _ in before)
        return phases, before[0][1] if before else move

    phases, move = route(list(settings.goal)[state.stage])
    return move if phases < inf else None


def _phases(settings: Settings, state: State, move: Move) -> float:
    """Counting those spent resting to pay for it."""
    if move.feat.use == "blast":
        terms = Terms(settings, state, move, move.feat.machine)
        mean = sum(lost * p for lost, p in terms.damage().items())
        gain = check_chance(terms.attack) * mean / (terms.system.stun or 2 * terms.system.functions)
    else:
        gain = chance_of(settings, state, move)
    recovery = settings.characters[state.character].recovery
    return (1 + move.end / recovery) / gain if gain else inf
