"""Sensible play: the cheapest chain of moves that leads to the next flag of the goal."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from props.games.cyberpathy.moves import Move
from props.games.cyberpathy.settings import Settings
from props.games.cyberpathy.state import State
from props.games.cyberpathy.terms import Terms, chance_of
from props.model.fields import holds
from props.rules.cyberpathy.odds import check_chance


class Route(NamedTuple):
    phases: float = inf  # that it should take
    first: Move | None = None


def best_route(
    settings: Settings, state: State, moves: Sequence[Move], flags: frozenset[str]
) -> Route:
    routes: dict[str, Route] = {}

    def route(condition: str) -> Route:
        if condition not in routes:
            routes[condition] = Route()  # a chain may not lead back through itself
            ways = [through(move) for move in moves if condition in move.provides]
            routes[condition] = min(ways, key=lambda way: way.phases, default=Route())
        return routes[condition]

    def through(move: Move) -> Route:
        before = [route(condition) for condition in move.unmet(flags)]
        phases = _phases(settings, state, move) + sum(way.phases for way in before)
        return Route(phases, before[0].first if before else move) if phases < inf else Route()

    step = list(settings.goal)[state.stage]
    return Route(0) if holds((step,), flags) else route(step)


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
