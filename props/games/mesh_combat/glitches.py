"""What each glitch does to each kind of software."""

from props.games.mesh_combat.fight import Fight
from props.games.mesh_combat.network import SHELL, Node, firewall_of
from props.games.mesh_combat.settings import FOE
from props.games.mesh_combat.texts import named, who
from props.rules.dice import Roll
from props.rules.mesh_combat.glitch import Glitch, overload_turns, roll_glitch, wound_glitch_percent
from props.rules.mesh_combat.hacking import Alert
from props.rules.mesh_combat.percentile import befalls
from props.rules.mesh_combat.software import Family

DROPS_A_USER = 50  # per cent, when a system is overloaded and the prop picks


def inflict(fight: Fight, node: Node, damage: int) -> None:
    """Mesh damage, and under the optional rule the glitch that a wound may bring."""
    before = fight.state.process(node.name).health
    fight.harm(node, damage)
    after = fight.state.process(node.name).health
    if fight.settings.glitches and after.wounds > before.wounds and not after.crashed:
        wounds = fight.net.wounds(fight.state, fight.net.parts[node.whole])
        if befalls(fight.turn.dice, "glitch-check", wound_glitch_percent(wounds)):
            glitch(fight, node)


def glitch(fight: Fight, node: Node) -> None:
    glitch = roll_glitch(fight.turn.dice)
    fight.turn.announce(glitch.value, software=named(node.name))
    fight.turn.log("glitch", software=named(node.name))
    match glitch:
        case Glitch.LOST_CONNECTIVITY:
            _lose_connectivity(fight, node)
        case Glitch.ENCODING_ERROR:
            _encoding_error(fight, node)
        case Glitch.MEMORY_LOSS:
            _add_fault(fight, node, glitch)
        case Glitch.OVERLOAD:
            _overload(fight, node)
    if fight.settings.glitch_picks == "prop":
        _pick(fight, node, glitch)


def _pick(fight: Fight, node: Node, glitch: Glitch) -> None:
    """Settles what the rules leave to a referee."""
    net, state, foe = fight.net, fight.state, FOE[node.owner]
    hosts_foe = node.name == state.hackers[foe].inside
    match glitch:
        case Glitch.MEMORY_LOSS if node in net.minds[node.owner]:
            forget_infosec(fight, node)
        case Glitch.MEMORY_LOSS if node.software.is_app:
            hang(fight, node)
        case Glitch.MEMORY_LOSS if hosts_foe:
            _add_fault(fight, net.nodes[SHELL[foe]], glitch)
        case Glitch.HUNG_PROCESS:
            beside = net.on[node.device or state.hackers[node.owner].inside]
            if apps := [it for it in beside if it.software.is_app and net.running(state, it)]:
                face = fight.turn.dice(Roll("", "pick", (len(apps),))).total if apps[1:] else 1
                hang(fight, apps[face - 1])
        case Glitch.OVERLOAD if hosts_foe and befalls(fight.turn.dice, "pick", DROPS_A_USER):
            fight.disconnect(foe)


def hang(fight: Fight, node: Node) -> None:
    """Its owner must restart it, unless it is what the owner would have to do that with."""
    fight.turn.announce("hung", software=named(node.name))
    if node.software.family is Family.SYSTEM or node in fight.net.minds[node.owner]:
        fight.reboot(node)
        fight.halt(node)
    else:
        _add_fault(fight, node, Glitch.HUNG_PROCESS)


def forget_infosec(fight: Fight, mind: Node) -> None:
    fight.set_process(mind.name, lost_infosec=True)
    fight.turn.announce("forgot-infosec", who=who(mind.owner))


def _add_fault(fight: Fight, node: Node, glitch: Glitch) -> None:
    faults = fight.state.process(node.name).faults
    if glitch not in faults:
        fight.set_process(node.name, faults=(*faults, glitch))


def _is_hacker(fight: Fight, node: Node) -> bool:
    return node.software.family is Family.SHELL or node in fight.net.minds[node.owner]


def _lose_connectivity(fight: Fight, node: Node) -> None:
    if node.software.family in (Family.SYSTEM, Family.SERVICE):
        fight.halt(node)
    elif _is_hacker(fight, node):
        fight.disconnect(node.owner)
    if node.software.is_app or node.software.family is Family.CYBERBRAIN:
        _add_fault(fight, node, Glitch.LOST_CONNECTIVITY)


def _encoding_error(fight: Fight, node: Node) -> None:
    if node.name in (node.device, firewall_of(node.device)):
        system = fight.net.nodes[node.device]
        if not fight.net.crashed(fight.state, system):
            fight.reboot(system)
            fight.halt(system)
    elif _is_hacker(fight, node) and fight.state.hackers[node.owner].inside:
        fight.set_hacker(node.owner, id_leaked=True)
        fight.set_hacker(FOE[node.owner], knows_foe=True)
        fight.spot(node.owner)
    else:
        _add_fault(fight, node, Glitch.ENCODING_ERROR)
        fight.raise_alert(node.device, Alert.ACTIVE)


def _overload(fight: Fight, node: Node) -> None:
    if node.software.is_app:
        _add_fault(fight, node, Glitch.OVERLOAD)
    elif _is_hacker(fight, node) or node.name == fight.net.home(node.owner):
        until = fight.state.after(overload_turns(fight.turn.dice))
        fight.set_hacker(node.owner, no_pool_until=until)
