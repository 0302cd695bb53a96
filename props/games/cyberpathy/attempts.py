"""The cyberpath uses a power. Each attempt has one verdict, and then the machine reacts."""

from props.games.cyberpathy import findings
from props.games.cyberpathy.moves import Move
from props.games.cyberpathy.network import Network, machine
from props.games.cyberpathy.settings import OVER_A_LINK
from props.games.cyberpathy.state import CYBERPATH, IMPROVISED, Hold
from props.games.cyberpathy.terms import Terms, area
from props.model.text import Value, say
from props.rules.cyberpathy import blast, checks, powers
from props.rules.cyberpathy.powers import Aim, PowerKind


def attempt(net: Network, move: Move) -> None:
    use = move.feat.use
    net.set(end=net.state.end - move.end, focus=move.feat.machine or net.state.focus)
    if use == "area-scan":
        _sweep(net, move)
        return
    terms = Terms(net.settings, net.state, move, move.feat.machine)
    if use == "link" or use in OVER_A_LINK:
        _over_a_link(net, terms)
        return
    hit = checks.check(net.turn.dice, CYBERPATH, "attack", terms.attack)
    if not hit.made:
        net.verdict("missed", False, target=checks.highest(hit.target))
        return
    if use == "blast":
        _blast(net, terms)
    else:
        _reach_a_row(net, terms)
    net.notice(terms.name, invisible=move.power.invisible)


def _succeed(net: Network, move: Move, usual: Value, *, lasting: bool = False) -> None:
    """The builder's words, or else the `usual` ones."""
    name = move.action.feat
    words = say(f"feat.{name}.success") if move.feat.success else usual
    net.verdict("succeeded", True, words=words)
    if name == IMPROVISED:
        net.set(improvised=None)
    elif lasting:
        net.set(done=(*net.state.done, move.gives))


def _sweep(net: Network, move: Move) -> None:
    within = area(net.settings, net.state, move)
    # One roll serves for every machine. The screen asks for the easiest.
    easiest = max(terms.attack for terms in within)
    roll = checks.check(net.turn.dice, CYBERPATH, "attack", easiest)
    hit = [t for t in within if checks.Check(roll.total, t.attack + roll.target - easiest).made]
    if not hit:
        net.verdict("missed", False, target=checks.highest(roll.target))
        return
    total = powers.roll_effect(net.turn.dice, CYBERPATH, hit[0].dice)
    rows = {t.name: powers.sweep_level(total, t.system, ordinary=t.feat.ordinary) for t in hit}
    sensed = {name: level for name, level in rows.items() if level is not None}
    if sensed:
        _succeed(net, move, say("done.area-scan", count=len(sensed)), lasting=True)
    else:
        net.verdict("too-weak", False, needed=min(terms.needed for terms in hit))
    mapped = [name for name, level in sensed.items() if level == powers.TOP_SCAN]
    for name, level in sensed.items():
        found = findings.swept(net.settings, name, level, mapped if name in mapped else ())
        net.tell("swept", machine=machine(name), found=found)
    for terms in hit:
        net.notice(terms.name, invisible=move.power.invisible)


def _over_a_link(net: Network, terms: Terms) -> None:
    name, linking = terms.name, terms.feat.use == "link"
    why = terms.rejection or (None if linking or _programs(net, terms) else "slip")
    net.change(name, linked=not why)
    if why:
        net.verdict("severed", False, why=say(f"severed.{why}", machine=machine(name)))
    else:
        usual = say("done.link" if linking else "done.order", machine=machine(name))
        _succeed(net, terms.move, usual, lasting=not linking)
    # A good link is only a log-on, and Mental Awareness alone can tell it from any other.
    net.notice(name, invisible=not why)


def _programs(net: Network, terms: Terms) -> bool:
    dice = net.turn.dice
    computer = None if terms.guard is None else checks.check(dice, "", "guard", terms.guard)
    hacker = checks.check(dice, CYBERPATH, "skill", terms.move.skill)
    return hacker.made if computer is None else checks.hacker_wins(hacker, computer)


def _blast(net: Network, terms: Terms) -> None:
    name, system, ordinary = terms.name, terms.system, terms.feat.ordinary
    rolled = blast.roll_blast(net.turn.dice, CYBERPATH, terms.dice, system)
    lost = blast.damage(rolled, system, ordinary=ordinary)
    if not lost:
        net.verdict("shrugged", False, machine=machine(name))
        return
    if system.stun:
        left = terms.node.health - lost
    else:
        left = blast.functions_left(terms.node.health, lost, system, ordinary=ordinary)
    net.change(name, health=left)
    net.verdict("blasted", True, machine=machine(name), lost=terms.node.health - left)
    if not system.stun and blast.knocked_out(left, system):
        net.knock_out(name)


def _reach_a_row(net: Network, terms: Terms) -> None:
    needed = terms.needed
    total = powers.roll_effect(net.turn.dice, CYBERPATH, terms.dice, needed)
    if total < needed:
        net.verdict("too-weak", False, needed=needed)
    elif terms.seen_through:
        net.verdict("seen-through", False, machine=machine(terms.name))
        net.raise_alarm()
    elif terms.feat.kind is PowerKind.CYBERPATHY:
        _cyberpathy(net, terms)
    else:
        _take_hold(net, terms, total - needed)


def _cyberpathy(net: Network, terms: Terms) -> None:
    feat, name, node = terms.move.feat, terms.name, terms.node
    if terms.unheard or (feat.alters and not _programs(net, terms)):
        net.verdict("unheard" if feat.sends else "botched", False, machine=machine(name))
        return
    if feat.sends:
        usual = say(f"done.{terms.system.reception}", machine=machine(name))
    elif feat.alters:
        usual = say(f"done.{feat.alters}", machine=machine(name))
    else:
        usual = say("done.cyberpathy", found=findings.read(terms.system, node, feat.level))
    _succeed(net, terms.move, usual, lasting=True)
    if feat.program:
        net.change(name, rewritten=(*node.rewritten, feat.program))
    if feat.level == powers.ALTERING["password"] and not feat.sends:
        net.change(name, cracked=True, watched=node.watched and feat.alters != "password")


def _take_hold(net: Network, terms: Terms, excess: int) -> None:
    feat, name, move = terms.feat, terms.name, terms.move
    hold = Hold(
        feat=move.action.feat,
        gives=move.gives,
        kind=feat.kind,
        aim=Aim(level=feat.level, ordinary=feat.ordinary, memory=feat.memory),
        excess=excess,
        since=net.state.segment,
        end=move.end * feat.sustained,
        equipment=feat.equipment,
        damage=feat.damage * (feat.harm == "stun"),
    )
    if feat.kind is PowerKind.SCANNING:
        net.release(name, lambda older: older.kind is PowerKind.SCANNING)
        found = findings.scanned(net.settings, name, feat.level)
        _succeed(net, move, say("done.scanning", machine=machine(name), found=found))
    else:
        _succeed(net, move, say(f"done.{feat.use}", machine=machine(name)))
    net.change(name, holds=(*net.nodes[name].holds, hold))
    if feat.memory == "believes" or feat.harm == "body":
        lasting = terms.node.lasting_damage + feat.damage
        net.change(name, bugged=True, lasting_damage=lasting)
        if lasting >= terms.system.full_health:
            net.knock_out(name)
