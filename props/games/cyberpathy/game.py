"""Cyberpathy as a game: the console's way in to the rest of this package."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import get_args

from msgspec.structs import replace

from props.games.cyberpathy import defence, flags, phases, problems, rulings, views
from props.games.cyberpathy.actions import ACTIONS, Mend, Relax, Rest, Segments, Trace, Use, Watch
from props.games.cyberpathy.attempts import attempt
from props.games.cyberpathy.moves import Move, moves_of
from props.games.cyberpathy.network import Network, booted
from props.games.cyberpathy.planner import Route, best_route
from props.games.cyberpathy.settings import Method, Operator, Settings
from props.games.cyberpathy.state import CYBERPATH, HIS_SIDE, IMPROVISED, OPERATOR, State
from props.games.cyberpathy.texts import texts
from props.model.action import Action
from props.model.errors import Problem, Refused
from props.model.fields import holds
from props.model.game import Due, Game, Player, Standing, Turn
from props.model.phase import Phase
from props.model.text import say
from props.model.view import Choice, View
from props.rules.cyberpathy import powers, timing


class Cyberpathy(Game[Settings, State]):
    settings_type = Settings
    state_type = State
    action_types = ACTIONS

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._goal = tuple(settings.goal)
        self._operator = settings.operator or Operator()
        # Nearly every call wants the flags of the same state as the call before.
        self._flagged: tuple[State | None, frozenset[str]] = (None, frozenset())
        self._plans: dict[object, Route] = {}

    def check(self) -> Iterable[Problem]:
        found = list(problems.problems(self.settings))
        return found or problems.unreachable(self.settings, self.start())

    def seats(self) -> Mapping[str, Player]:
        operator = self.settings.operator
        return {CYBERPATH: self.settings.player} | ({OPERATOR: operator.player} if operator else {})

    def texts(self) -> Mapping[str, str]:
        return texts(self.settings)

    def flag_names(self) -> Collection[str]:
        return [*flags.GENERAL, IMPROVISED, *(flag for _, flag in flags.own_names(self.settings))]

    def action_names(self) -> Collection[str]:
        return [*self.settings.feats, *problems.TAKEN_ACTIONS]

    def names(self) -> Mapping[str, Sequence[str]]:
        return {
            "feat": [*self.settings.feats, IMPROVISED],
            "machine": list(self.settings.machines),
            "boon": list(self.settings.boons),
            "character": list(self.settings.characters),
            "span": list(timing.TIME_CHART),
            "use": get_args(Method),
            "wording": list(powers.WORDING),
            "memory": list(powers.MEMORY),
            "limitation": list(powers.LIMITATION),
            "harm": list(powers.HARM),
        }

    def needs_key(self) -> bool:
        operator, machines = self.settings.operator, self.settings.machines.values()
        return bool(operator and operator.traced == "lockdown") or any(m.failsafe for m in machines)

    def start(self) -> State:
        name, character = next(iter(self.settings.characters.items()))
        return State(
            character=name,
            end=character.end,
            segment=timing.next_phase(character.speed, 0),
            nodes={name: booted(system) for name, system in self.settings.machines.items()},
        )

    def actions(self, state: State, seat: str) -> Sequence[Action]:
        if seat != state.acting or state.lockdown:
            return ()
        raised = self.flags(state)
        if seat == OPERATOR:
            hunting = holds(self._operator.trace_needs, raised)
            mends = [Mend(name) for name, node in state.nodes.items() if node.faulty]
            return [*[Trace()] * hunting, *mends, Watch()]
        uses = [m.action for m in self._moves(state) if m.end <= state.end and m.is_open(raised)]
        paid = [
            Relax(hold.feat) for node in state.nodes.values() for hold in node.holds if hold.end
        ]
        return [*uses, Rest(), *dict.fromkeys(paid)]

    def apply(self, state: State, action: Action, turn: Turn) -> State:
        net = Network(self.settings, state, turn)
        match action:
            case Segments():
                phases.run_segments(net)
            case Use() | Rest():
                net.set(acting="", phases=state.phases + 1)
                if isinstance(action, Use):
                    attempt(net, self._move(state, action))
                else:
                    phases.rest(net)
            case Relax(feat):
                phases.stop_paying(net, lambda hold: hold.feat == feat)
            case Trace() | Mend() | Watch():
                defence.take_phase(net, self._operator, action)
                phases.hand_over(net)
            case _:
                rulings.intervene(net, action)
        return self._advance(net)

    def _advance(self, net: Network) -> State:
        """Ticks off the steps of the goal that now hold. None counts during a lockdown."""
        state, stage, steps = net.state, net.state.stage, len(self._goal)
        raised = self.flags(state)
        while stage < steps and not state.lockdown and holds((self._goal[stage],), raised):
            stage += 1
            net.turn.log("step", to=HIS_SIDE, done=stage, of=steps)
        if stage > state.stage:
            net.set(stage=stage)
            if stage < steps:
                net.tell("next-step", task=say(f"task.step-{stage + 1}"))
        return net.state

    def due(self, state: State) -> Due | None:
        return None if state.acting or state.lockdown else Due(Segments())

    def choose(self, state: State, seat: str, offered: Sequence[Action]) -> Action:
        if seat == OPERATOR:
            return defence.choose(self.settings, state, offered)
        move = self._plan(state).first
        if move and move.end <= state.end and move.action not in offered:
            # Its card is missing, and so perhaps are others'.
            affordable = (m for m in self._moves(state) if m.end <= state.end)
            opened = {m.action for m in affordable if m.is_open(self.flags(state))}
            move = self._plan(state, frozenset(opened.difference(offered))).first
        wanted = move.action if move else Rest()
        return next((each for each in (wanted, Rest()) if each in offered), offered[0])

    def _plan(self, state: State, barred: frozenset[Use] = frozenset(), boon: str = "") -> Route:
        raised = self.flags(state)
        hidden = [
            (n.cyberscreen, n.force_field, n.cracked, n.willing) for n in state.nodes.values()
        ]
        key = (raised, state.stage, state.character, state.improvised, barred, boon, *hidden)
        if key not in self._plans:
            if boon:
                state, raised = replace(state, boons=(*state.boons, boon)), raised | {boon}
            moves = [move for move in self._moves(state) if move.action not in barred]
            self._plans[key] = best_route(self.settings, state, moves, raised)
        return self._plans[key]

    def wants_boon(self, state: State, seat: str, boon: str) -> bool:
        """If it saves a Phase or more."""
        if seat != CYBERPATH or boon in state.boons:
            return False
        route = self._plan(state)
        if self.settings.boons[boon].end and route.first and route.first.end > state.end:
            return True
        return self._plan(state, boon=boon).phases + 1 < route.phases

    def flags(self, state: State) -> frozenset[str]:
        last, raised = self._flagged
        if last is not state:
            raised = flags.raised(self.settings, state)
            self._flagged = (state, raised)
        return raised

    def ending(self, state: State) -> Phase | None:
        if state.caught:
            return Phase.FAILED
        return Phase.SOLVED if state.stage == len(self._goal) else None

    def standing(self, state: State) -> Standing:
        return Standing(state.phases, state.stage)

    def view(self, state: State, viewer: str) -> View:
        return views.view(self.settings, state, viewer)

    def describe(self, state: State, seat: str, action: Action) -> Choice:
        if isinstance(action, Use):
            return views.describe_move(self.settings, state, self._move(state, action))
        return views.describe_other(self.settings, state, action)

    @cached_property
    def _repertoire(self) -> dict[str, list[Move]]:
        feats = self.settings.feats.items()
        return {
            who: [move for feat in feats for move in moves_of(self.settings, character, *feat)]
            for who, character in self.settings.characters.items()
        }

    def _moves(self, state: State) -> list[Move]:
        moves = self._repertoire[state.character]
        if state.improvised is None:
            return moves
        character = self.settings.characters[state.character]
        return [*moves_of(self.settings, character, IMPROVISED, state.improvised), *moves]

    def _move(self, state: State, action: Use) -> Move:
        raised = self.flags(state)
        for move in self._moves(state):
            if move.action == action and move.is_open(raised):
                return move
        raise Refused("out-of-reach")
