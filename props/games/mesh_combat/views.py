"""What the screen, the table and the menu say about a mesh fight."""

from msgspec.structs import asdict

from props.games.mesh_combat import actions as do
from props.games.mesh_combat.contests import chance
from props.games.mesh_combat.fight import named
from props.games.mesh_combat.network import SHELL, Network, Node, firewall_of
from props.games.mesh_combat.settings import DEFENDER, FOE, INTRUDER
from props.games.mesh_combat.state import State
from props.model.action import Action
from props.model.phase import Phase
from props.model.text import Text, Value, say
from props.model.view import Choice, View
from props.rules.mesh_combat.percentile import WOUND
from props.rules.mesh_combat.software import Family


def view(net: Network, state: State, viewer: str, ending: Phase | None) -> View:
    seat = DEFENDER if viewer == DEFENDER else INTRUDER
    status, hacker = _status(net, state, seat), state.hackers[seat]
    shells = [SHELL[seat]] * bool(hacker.inside) + [SHELL[FOE[seat]]] * net.spotted(
        state, FOE[seat]
    )
    goal = [part.name for name in net.settings.goal for part in net.parts[name]]
    known = [
        node.name
        for node in net.nodes.values()
        if node.device and (node.owner == seat or net.has_traced(state, seat))
    ]
    next_goal = [name for name in goal if net.nodes[name].whole not in state.done][:1]
    facts = [_fact(net, state, name) for name in next_goal + shells]
    return View(
        say(f"status.{status}"),
        _task(net, state, seat, ending),
        alert=status in ("lockdown", "down", "spotted", "alert"),
        progress=progress(net, state) if goal else None,
        facts=(*facts, say("fact.focused")) if hacker.focused else tuple(facts),
        details=tuple(_fact(net, state, name) for name in known + shells),
        wants_key=state.lockdown,
    )


def _needed(net: Network, node: Node) -> int:
    to_corrupt = net.settings.until == "corrupted"
    return (to_corrupt and node.software.death_rating) or node.software.durability


def progress(net: Network, state: State) -> tuple[int, int]:
    done = whole = 0
    for name in net.settings.goal:
        for part in net.parts[name]:
            health, needed = state.process(part.name).health, _needed(net, part)
            dealt = min(needed, health.damage + health.carried_damage)
            done, whole = done + (needed if name in state.done else dealt), whole + needed
    return done, whole


def _status(net: Network, state: State, seat: str) -> str:
    hacker = state.hackers[seat]
    if state.lockdown:
        return "lockdown"
    if not net.can_act(state, seat):
        return "down"
    if hacker.inside:
        noticed = net.alert(state, hacker.inside) and not net.spotted(state, seat)
        return "alert" if noticed else hacker.status.value
    if net.alerted(state, seat):
        return "alert"
    return "outside" if seat == INTRUDER else "quiet"


def _task(net: Network, state: State, seat: str, ending: Phase | None) -> Text:
    goal = net.settings.goal
    to_do = tuple(named(name) for name in goal if name not in state.done)
    if ending:
        return say(
            "task.won" if ending is Phase.SOLVED else "task.lost", goal=tuple(map(named, goal))
        )
    if state.lockdown:
        return say("task.key-to-finish" if goal and not to_do else "task.key")
    if seat == DEFENDER:
        return say("task.defend")
    return say(f"task.{net.settings.until}", goal=to_do) if goal else say("task.free")


def _fact(net: Network, state: State, name: str) -> Text:
    node, health = net.nodes[name], state.process(name).health
    if health.corrupted or net.crashed(state, node):
        return say("fact.corrupted" if health.corrupted else "fact.crashed", software=named(name))
    # An operating system makes no tests, so its wounds cost it nothing.
    wounds = net.wounds(state, net.parts[node.whole]) * (node.software.family is not Family.SYSTEM)
    return say(
        "fact.wounded" if wounds else "fact.software",
        software=named(name),
        left=node.software.durability - health.damage,
        penalty=-WOUND * wounds,
    )


def _why(net: Network, state: State, node: Node) -> Text:
    health = state.process(node.name).health
    wanted = node.whole in net.settings.goal
    if (health.crashed or (wanted and net.settings.until == "corrupted")) and (
        ruin := node.software.death_rating
    ):
        return say("why.corrupt", left=ruin - health.damage - health.carried_damage)
    reasons = {
        "goal": wanted,
        "shell": not node.device,
        "firewall": node.name == firewall_of(node.device),
        "mind": node in net.minds[node.owner],
    }
    reason = next((name for name, holds in reasons.items() if holds), "other")
    return say(f"why.{reason}", left=node.software.durability - health.damage)


def describe(net: Network, state: State, seat: str, action: Action) -> Choice:
    values: dict[str, Value] = {key: named(name) for key, name in asdict(action).items()}
    if isinstance(action, do.Attack):
        values["why"] = _why(net, state, net.nodes[action.software])
    if isinstance(action, do.Focus):
        values["pool"] = state.hackers[seat].pool
    # The chance of a search would tell whether anybody is there.
    odds = None if isinstance(action, do.Search) else chance(net, state, seat, action)
    key = f"choice.{action.tag()}"
    return Choice(Text(key, values), Text(f"{key}.detail", values), odds)
