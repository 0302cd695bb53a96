"""Players prove themselves to an automaton, give it orders, and keep it wound and mended."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from props.games.automaton import actions as act
from props.games.automaton import checks, referee, views
from props.games.automaton.machines import bundled
from props.games.automaton.planner import Planner
from props.games.automaton.service import Service
from props.games.automaton.settings import Settings
from props.games.automaton.state import FLAGS, SEAT, State
from props.games.automaton.texts import texts
from props.games.automaton.works import Works, stopped
from props.model.action import Action, Role, TakeBoon, TurnKey
from props.model.errors import Problem, Refused
from props.model.game import Due, Game, Player, Standing, Turn
from props.model.phase import Phase
from props.model.text import say
from props.model.view import Choice, View
from props.rules.automaton import running
from props.rules.automaton.damage import DAY, Harm
from props.rules.automaton.parts import BOILERS
from props.rules.automaton.performance import build
from props.rules.automaton.perils import Cause


class Automaton(Game[Settings, State]):
    settings_type = Settings
    state_type = State
    action_types = act.ACTIONS

    # These wait until they are wanted, since an illegal design cannot be built.

    @cached_property
    def works(self) -> Works:
        design = self.settings.design or bundled(self.settings.machine)
        return Works(self.settings, build(design))

    @cached_property
    def service(self) -> Service:
        return Service(self.works)

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.service)

    def check(self) -> Iterable[Problem]:
        return [*checks.machine_problems(self.settings)] or checks.play_problems(self.planner)

    def seats(self) -> Mapping[str, Player]:
        return {SEAT: "person"}

    def texts(self) -> Mapping[str, str]:
        return texts(self.settings, self.works.design)

    def flag_names(self) -> Collection[str]:
        return (*FLAGS, *self.settings.steps)

    def action_names(self) -> Collection[str]:
        return [*self.settings.orders, *self.settings.proofs, *(it.tag() for it in act.CHORES)]

    def names(self) -> Mapping[str, Sequence[str]]:
        return {
            "order": list(self.settings.orders),
            "proof": list(self.settings.proofs),
            "boon": list(self.settings.tools),
            "skill": checks.skill_names(self.service),
            "cause": list(map(str, Cause)),
            **{parameter: list(map(str, Harm)) for parameter in ("harm", "a", "b", "c")},
        }

    def start(self) -> State:
        settings = self.settings
        return State(power=self.works.full, mechanic=settings.mechanic, known=not settings.proofs)

    def actions(self, state: State, seat: str) -> Sequence[Action]:
        if state.order:
            return ()
        # Dents can wait, so that a menu does not hide the call for the key.
        harms = [harm for harm in state.harms if state.able or harm is not Harm.BRUISED]
        repairs = [act.Repair(str(harm)) for harm in harms]
        if not state.able:
            return [*repairs, *self._eye_care(state)]
        return [*self._asks(state), *repairs, *self._eye_care(state), *self._refills(state)]

    def _asks(self, state: State) -> list[Action]:
        if not state.known:
            return [
                act.Prove(name)
                for name, proof in self.settings.proofs.items()
                if name not in state.tried
                and running.perceives(self.works.design, state.eyes, proof.sign)
            ]
        return [
            act.Give(name)
            for name in self.service.open_orders(state.done)
            if self.service.fit_for(state, self.settings.orders[name])
        ]

    def _eye_care(self, state: State) -> list[Action]:
        eyes, care = state.eyes, list[Action]()
        if eyes.dead or eyes.since_refurbished >= running.REFURBISH_FROM:
            care.append(act.Refurbish())
        if not eyes.dead and eyes.since_saline >= DAY:
            care.append(act.Saline())
        return care if self.works.design.eyes else []

    def _refills(self, state: State) -> list[Action]:
        if state.power == self.works.full:
            return []
        stokes = state.known and self.works.design.power.plant in BOILERS
        return [act.Stoke() if stokes else act.Stop()]

    def apply(self, state: State, action: Action, turn: Turn) -> State:
        if action.role is Role.REFEREE:
            return referee.rule(self.service, state, action, turn)
        if action.role is Role.PLAYER:
            return self._play(replace(state, round=state.round + 1), action, turn)
        match action:
            case act.Answer():
                return self.service.answer(state, turn)
            case act.Obey():
                return self.service.obey(state, turn)
            case act.Wake():
                return self.works.wake(state, turn)
            case TurnKey():
                return self.works.restart(state, turn)
            case TakeBoon(boon=tool) if self.wants_boon(state, SEAT, tool):
                turn.announce("tool", tool=say(f"tool.{tool}"))
                return replace(state, tool=self.settings.tools[tool].bonus)
        raise Refused("no-better")

    def _play(self, state: State, action: Action, turn: Turn) -> State:
        match action:
            case act.Give(order):
                return self.service.give(state, order, turn)
            case act.Prove(proof):
                return self.service.prove(state, proof, turn)
            case act.Repair(harm):
                return self.works.repair(state, Harm(harm), turn)
            case act.Stoke():
                turn.announce("stoked")
                return replace(state, power=self.works.full)
            case act.Saline():
                turn.announce("saline")
                return replace(state, eyes=state.eyes.refilled())
            case act.Refurbish():
                return self.works.refurbish(state, turn)
        turn.log("stopped")
        return stopped(state)

    def due(self, state: State) -> Due | None:
        # A knock-out drops the order in hand, so the two never wait together.
        if state.wakes_at is not None:
            return Due(act.Wake(), state.wakes_at)
        if state.answers_at is not None:
            return Due(act.Answer(), state.answers_at)
        return Due(act.Obey()) if state.order else None

    def choose(self, state: State, seat: str, offered: Sequence[Action]) -> Action:
        return self.planner.choose(state, offered)

    def wants_boon(self, state: State, seat: str, boon: str) -> bool:
        return self.settings.tools[boon].bonus > state.tool

    def flags(self, state: State) -> Collection[str]:
        raised = {
            "lockdown": state.stopped,
            "alarm": state.alarm,
            "known": state.known,
            "thinking": state.answers_at is not None,
            "upset": state.upset,
            "damaged": state.wounds or state.wrecked,
            "knocked-out": state.wakes_at is not None,
            "blind": state.eyes.dead and self.works.design.eyes,
        }
        return [*(flag for flag, up in raised.items() if up), *state.done]

    def ending(self, state: State) -> Phase | None:
        goal = self.settings.goal
        return Phase.SOLVED if goal and all(step in state.done for step in goal) else None

    def standing(self, state: State) -> Standing:
        return Standing(state.round, state.known + len(state.done))

    def view(self, state: State, viewer: str) -> View:
        return views.view(self.service, state, over=self.ending(state) is not None)

    def describe(self, state: State, seat: str, action: Action) -> Choice:
        return views.describe(self.service, state, action)
