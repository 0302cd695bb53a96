"""Sensible play, for the rival and for the thoughtful tamperer."""

from collections.abc import Sequence

from props.games.tampering.actions import Tamper, Wait
from props.games.tampering.settings import RIVAL, TAMPERER, flag
from props.games.tampering.state import State
from props.games.tampering.workbench import Workbench
from props.model.action import Action

LONG_ODDS = 0.3


def choose(bench: Workbench, state: State, seat: str, offered: Sequence[Action]) -> Action:
    """The likeliest of the jobs that the goal needs, staying with one that is under way."""
    jobs = [action for action in offered if isinstance(action, Tamper)]
    if not jobs:
        return Wait() if Wait() in offered else offered[0]

    def merit(job: Tamper) -> tuple[bool, bool, float]:
        needed = seat == RIVAL or flag(job.construct, job.effect) in bench.needed
        return needed, job.construct == state.hands[seat].target, bench.chance(state, seat, job)

    return jobs[0] if len(jobs) == 1 else max(jobs, key=merit)


def wants_tool(bench: Workbench, state: State, name: str) -> bool:
    """One that wears out is kept for a hard job of its kind."""
    tool = bench.settings.tools[name]
    if name in state.hands[TAMPERER].tools:
        return False
    if tool.uses is None or tool.beam:
        return True
    job = choose(bench, state, TAMPERER, [*bench.open_jobs(state, TAMPERER), Wait()])
    return (
        isinstance(job, Tamper)
        and bench.settings.constructs[job.construct].kind is tool.kind
        and bench.chance(state, TAMPERER, job) < LONG_ODDS
    )
