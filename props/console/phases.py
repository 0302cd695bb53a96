"""The operator's commands that change the phase."""

from msgspec.structs import replace

from props.console import clock, flags, pulses
from props.console.state import AnyState
from props.console.step import Step
from props.model.phase import OVER, Phase


def start(step: Step, state: AnyState) -> AnyState:
    if state.phase is Phase.READY:
        return clock.start(step, state)
    # In a running game all that is left to do is the controller's: locking the exits again.
    return resume(step, state) if state.phase is Phase.PAUSED else state


def pause(step: Step, state: AnyState) -> AnyState:
    step.log("paused")
    return clock.enter(state, Phase.PAUSED)


def resume(step: Step, state: AnyState) -> AnyState:
    step.log("resumed")
    return clock.enter(state, Phase.RUNNING)


def solve(step: Step, state: AnyState) -> AnyState:
    """Puts the game away, and with it a lockdown or anything else that it had raised."""
    return clock.end(step, replace(state, game=None, desks={}, checkpoint=None), Phase.SOLVED)


def fail(step: Step, state: AnyState) -> AnyState:
    return clock.end(step, replace(state, desks={}, checkpoint=None), Phase.FAILED)


def restock(step: Step, state: AnyState) -> AnyState:
    state = clock.reset(step, state)
    step.log("restocked")
    for relay in step.prop.relays_of_kind("lock"):
        state = pulses.pulse(step, state, relay)
    return state


def disable(step: Step, state: AnyState) -> AnyState:
    step.log("disabled")
    return clock.enter(state, Phase.DISABLED)


def enable(step: Step, state: AnyState) -> AnyState:
    step.log("enabled")
    state = clock.enter(state, state.clock.before)
    # A game that was over is not won or lost a second time.
    return replace(state, flags=flags.raised(step.prop, state)) if state.phase in OVER else state


def release(step: Step, state: AnyState) -> AnyState:
    step.log("released")
    return state
