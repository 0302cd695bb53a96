"""What can be wrong with an [automaton] table."""

from collections.abc import Iterator
from math import inf

from props.games.automaton.actions import ACTIONS
from props.games.automaton.machines import MACHINES
from props.games.automaton.planner import Planner
from props.games.automaton.service import Service
from props.games.automaton.settings import MOST_STEPS, Order, Settings
from props.games.automaton.state import FLAGS
from props.model.errors import Problem, unknown
from props.model.phase import Phase
from props.rules.automaton import limits, running
from props.rules.automaton.design import Skill


def machine_problems(settings: Settings) -> Iterator[Problem]:
    if bool(settings.machine) == bool(settings.design):
        yield Problem("machine", "Name one of the rulebook's machines or give a design: just one.")
    elif settings.design:
        yield from (Problem(f"design.{key}", why) for key, why in limits.errors(settings.design))
    elif settings.machine not in MACHINES:
        yield Problem("machine", unknown("machine", str(settings.machine), MACHINES))


def skill_names(service: Service) -> list[str]:
    """Its own skills first, then those that it lacks."""
    return list(dict.fromkeys([*service.ratings, *map(str, Skill)]))


def play_problems(planner: Planner) -> Iterator[Problem]:
    settings, service = planner.settings, planner.service
    problems = [*_names(settings), *_proofs(service)]
    for name, order in settings.orders.items():
        problems += [Problem(f"orders.{name}.{key}", why) for key, why in _order(service, order)]
    yield from problems
    if not problems and planner.plan(frozenset())[0] == inf:
        yield Problem(
            "goal", "No run of orders reaches it. Look for a circle of `after`, or a hopeless roll."
        )


def _names(settings: Settings) -> Iterator[Problem]:
    steps = settings.steps
    if len(steps) > MOST_STEPS:
        yield Problem("orders", f"They achieve {len(steps)} steps, and the limit is {MOST_STEPS}.")
    for step in settings.goal:
        if step not in steps:
            yield Problem("goal", unknown("step", step, steps))
    chores = {kind.tag() for kind in ACTIONS}
    for name in settings.orders:
        if (step := settings.step(name)) in (*FLAGS, *Phase, "won"):
            yield Problem(f"orders.{name}", f'A step is a flag, and "{step}" is taken. Rename it.')
        if name in chores or name in settings.proofs:
            yield Problem(f"orders.{name}", "Another action has this name. Rename it.")
    for name in chores.intersection(settings.proofs):
        yield Problem(f"proofs.{name}", "Another action has this name. Rename it.")


def _proofs(service: Service) -> Iterator[Problem]:
    proofs = service.settings.proofs
    if proofs and not any(proof.genuine for proof in proofs.values()):
        yield Problem("proofs", "None is genuine, so it would never obey. Add one that is.")
    for name, proof in proofs.items():
        if not running.perceives(service.works.design, running.Eyes(), proof.sign):
            sense = "an anti-phonograph" if proof.sign is running.Sign.PASSWORD else "an eye"
            yield Problem(f"proofs.{name}.sign", f'This needs {sense}. A "magnet" needs neither.')


def _order(service: Service, order: Order) -> Iterator[Problem]:
    machine, steps = service.works.machine, service.settings.steps
    if order.skill not in (skills := skill_names(service)):
        yield Problem("skill", unknown("skill", order.skill, skills))
    for key, named in (("after", order.after), ("easier_after", order.easier_after)):
        yield from (Problem(key, unknown("step", it, steps)) for it in named if it not in steps)
    if machine.endurance is not None and order.minutes > machine.endurance:
        yield Problem("minutes", f"The machine runs for only {machine.endurance} at a time.")
    if order.load and machine.lift is None:
        yield Problem("load", "This machine cannot carry: that takes an arm, and legs or wheels.")
    if order.sight and not machine.design.eyes:
        yield Problem("sight", "This machine has no eye. Add one to its design.")
