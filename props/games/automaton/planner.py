"""Sensible play: the way to the goal that should take the fewest attempts."""

from collections.abc import Sequence
from math import inf

from props.games.automaton.actions import Give, Prove, Refurbish, Repair, Stoke, Stop
from props.games.automaton.service import Service
from props.games.automaton.settings import Hazard
from props.games.automaton.state import State
from props.model.action import Action
from props.rules.automaton import damage, perils
from props.rules.automaton.damage import Harm
from props.rules.automaton.resolution import chance_to_pass, every_test

POOR_CHANCE = 0.6  # below this, a wounded machine is better mended first


class Planner:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.works = service.works
        self.settings = service.settings
        self._plans: dict[frozenset[str], tuple[float, str]] = {}
        self._costs: dict[tuple[str, int], float] = {}

    def plan(self, done: frozenset[str]) -> tuple[float, str]:
        """The attempts still to come, infinite if there is no way, and the order to give next."""
        if done.issuperset(self.settings.goal):
            return 0, ""
        if done not in self._plans:
            ways = (
                (self._cost(name, done) + self.plan(done | {self.settings.step(name)})[0], name)
                for name in self.service.open_orders(done)
            )
            self._plans[done] = min(ways, default=(inf, ""))
        return self._plans[done]

    def choose(self, state: State, offered: Sequence[Action]) -> Action:
        wishes: list[Action] = [Repair(harm) for harm in state.harms if harm is not Harm.BRUISED]
        wishes += [Prove(name) for name, proof in self.settings.proofs.items() if proof.genuine]
        if name := self.plan(frozenset(state.done))[1]:
            order = self.settings.orders[name]
            job = self.service.job(order, state.done, state.wounds)
            fit = not state.wounds or self.service.chance(job) >= POOR_CHANCE
            if not self.works.lasts(state, order.minutes):
                wishes += [Stoke(), Stop()]
            elif fit:
                wishes.insert(0, Give(name))
        return next((wish for wish in (*wishes, Refurbish()) if wish in offered), offered[0])

    def _cost(self, name: str, done: frozenset[str]) -> float:
        order = self.settings.orders[name]
        job = self.service.job(order, done, wounds=0)
        if (name, job.difficulty) not in self._costs:
            chance = self.service.chance(job)
            cost = inf
            if chance:
                winding = order.minutes / self.works.full if self.works.full else 0
                cost = (1 + winding) / chance
                if hazard := order.hazard:
                    hits = hazard.strikes(True) + hazard.strikes(False) * (1 / chance - 1)
                    cost += hits * self._mending(hazard)
            self._costs[name, job.difficulty] = cost
        return self._costs[name, job.difficulty]

    def _mending(self, hazard: Hazard) -> float:
        """Attempts at repair, and the restart, after one hit."""
        effect = perils.effect_on(self.works.design, hazard.cause, hazard.effect)
        if effect is None:
            return 0
        return sum(
            p * (1 + 1 / chance_to_pass(self.settings.mechanic, damage.REPAIR_DIFFICULTY[harm]))
            for test, p in every_test(effect, self.works.design.body).items()
            if (harm := hazard.result(test)) is not Harm.BRUISED
        )
