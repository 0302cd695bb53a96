"""Time goes by: machines recover and struggle, and the cyberpath pays END.

Within a Segment the machines go first, then the operator, then the cyberpath.
"""

from collections.abc import Callable

from msgspec.structs import replace

from props.games.cyberpathy.defence import work
from props.games.cyberpathy.flags import raised
from props.games.cyberpathy.network import Network, defences, machine
from props.games.cyberpathy.state import CYBERPATH, HIS_SIDE, OPERATOR, Hold
from props.rules.cyberpathy import blast, checks, timing
from props.rules.cyberpathy.checks import Programmer
from props.rules.cyberpathy.timing import STEPS, TURN, has_phase, next_phase


def run_segments(net: Network) -> None:
    """Until a seat has a Phase. The operator takes none before the alarm."""
    operator, machines = net.settings.operator, net.settings.machines
    speeds = {system.speed for system in machines.values()}
    speeds |= {net.settings.characters[net.state.character].speed, 2}  # SPD 2 ends each Turn
    speeds |= {operator.speed} if operator else set()
    while not net.state.acting:
        if net.state.segment % TURN == 0:
            _recover(net, turns=1)
        segment = min(next_phase(speed, net.state.segment) for speed in speeds)
        net.set(segment=segment)
        for name, system in machines.items():
            if has_phase(system.speed, segment):
                _machine_phases(net, name, 1)
        hunting = net.state.alarm and operator and has_phase(operator.speed, segment)
        if operator and hunting and work(operator, net.state, raised(net.settings, net.state)):
            net.set(acting=OPERATOR)
        else:
            hand_over(net)


def hand_over(net: Network) -> None:
    """To the cyberpath, if this Segment has a Phase of his."""
    if has_phase(net.settings.characters[net.state.character].speed, net.state.segment):
        net.set(acting=CYBERPATH)
        _pay(net, phases=1)
    else:
        net.set(acting="")


def pass_time(net: Network, seconds: int) -> None:
    """Whole Turns in one stride, so that a year costs no more than a minute."""
    turns = seconds // TURN
    character = net.settings.characters[net.state.character]
    net.set(segment=net.state.segment + seconds)
    _pay(net, turns * character.speed, income=(turns - 1) * character.recovery)
    _recover(net, turns)
    for name, system in net.settings.machines.items():
        _machine_phases(net, name, turns * system.speed)


def rest(net: Network) -> None:
    stop_paying(net, lambda _: True)
    before = net.state.end
    gain_end(net, net.settings.characters[net.state.character].recovery)
    net.turn.log("rested", to=HIS_SIDE, end=net.state.end - before)


def gain_end(net: Network, end: int) -> None:
    net.set(end=min(net.state.end + end, net.settings.characters[net.state.character].end))


def stop_paying(net: Network, stops: Callable[[Hold], bool]) -> None:
    for name, node in net.nodes.items():
        net.change(name, holds=tuple(replace(h, end=0) if stops(h) else h for h in node.holds))


def _pay(net: Network, phases: int, income: int = 0) -> None:
    due = phases * sum(hold.end for node in net.nodes.values() for hold in node.holds)
    if due > net.state.end + income:
        stop_paying(net, lambda _: True)
        net.tell("spent")
        due = 0
    if income != due:
        gain_end(net, income - due)


def _recover(net: Network, turns: int) -> None:
    """The END is for the last of these Turns. That of the others has gone to `_pay`."""
    gain_end(net, net.settings.characters[net.state.character].recovery)
    for name, system in net.settings.machines.items():
        node = net.nodes[name]
        if node.health < system.stun and not node.out:
            net.change(name, health=min(system.stun, node.health + turns * system.recovery))
            net.settle(name)


def _machine_phases(net: Network, name: str, phases: int) -> None:
    system, node = net.settings.machines[name], net.nodes[name]
    if node.out:
        return
    if not system.stun and node.health < system.functions:
        net.change(name, health=blast.regained(node.health, system, phases))
        net.settle(name)
    if net.nodes[name].health > 0:
        while hold := next((h for h in net.nodes[name].holds if _due(net, h)), None):
            _struggle(net, name, hold)


def _due(net: Network, hold: Hold) -> bool:
    held = net.state.segment - hold.since
    return hold.step == 0 or (hold.step <= len(STEPS) and held >= STEPS[hold.step - 1])


def _struggle(net: Network, name: str, hold: Hold) -> None:
    bonus = timing.time_bonus(hold.step, paying_end=hold.end > 0)
    target = checks.breakout_target(net.settings.machines[name].mind, hold.excess, bonus)
    skill = net.settings.characters[net.state.character].programming
    counter = Programmer(CYBERPATH, skill) if skill and net.settings.countering else None
    # Programming is no help against an ordinary Mental Power.
    helpers = [] if hold.aim.ordinary else _helpers(net, name)
    if checks.helped_check(net.turn.dice, "", "breakout", target, helpers, counter).made:
        net.release(name, lambda each: each is hold)
        net.tell(f"broke-{hold.kind}", machine=machine(name))
        net.settle(name)
    else:
        later = replace(hold, step=hold.step + 1)
        net.change(name, holds=tuple(later if h is hold else h for h in net.nodes[name].holds))


def _helpers(net: Network, name: str) -> list[Programmer]:
    system, node, operator = net.settings.machines[name], net.nodes[name], net.settings.operator
    helpers = []
    if system.programming and system.fights_back(defences(system, node)):
        helpers.append(Programmer("", system.programming))
    if operator and node.watched and net.state.alarm:
        helpers.append(Programmer(OPERATOR, operator.programming))
    return helpers
