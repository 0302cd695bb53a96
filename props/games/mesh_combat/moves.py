"""What the players' actions, cards and key do."""

from props.games.mesh_combat import actions as do
from props.games.mesh_combat.contests import Contest, contest, hacking_test
from props.games.mesh_combat.fight import MINUTE, Fight, named
from props.games.mesh_combat.glitches import inflict
from props.games.mesh_combat.network import SHELL
from props.games.mesh_combat.settings import FOE, INTRUDER
from props.games.mesh_combat.state import SOUND, TICKS_A_TURN
from props.model.action import Action
from props.model.errors import Refused
from props.model.text import say
from props.rules.mesh_combat import hacking, software
from props.rules.mesh_combat.attack import hits, roll_damage
from props.rules.mesh_combat.glitch import Glitch
from props.rules.mesh_combat.hacking import Alert, Privileges, Status
from props.rules.mesh_combat.percentile import Test, wins

Rolls = tuple[Test, Test | None]


def move(fight: Fight, action: Action) -> None:
    seat = fight.state.acting
    hacker = fight.state.hackers[seat]
    if isinstance(action, do.Focus):
        fight.set_hacker(seat, pool=hacker.pool - 1, focused=True)
        fight.turn.log("focused", to=fight.witnesses(seat), who=say(f"seat.{seat}"))
        return
    if hacker.shielding or hacker.defending:
        fight.set_hacker(seat, shielding="", defending="")
    if found := contest(fight.net, fight.state, seat, action):
        rolls = _roll(fight, found, action.tag())
        if hacker.focused:
            fight.set_hacker(seat, focused=False)
        _tested(fight, seat, action, rolls)
    else:
        _untested(fight, seat, action)
    fight.end_action()


def _roll(fight: Fight, found: Contest, purpose: str) -> Rolls:
    """The opposition rolls first, so that the verdict shows the dice of whoever acts."""
    opposition = found.opposition.test(fight.turn.dice, "oppose") if found.opposition else None
    return found.tester.test(fight.turn.dice, purpose), opposition


def _tested(fight: Fight, seat: str, action: Action, rolls: Rolls) -> None:
    match action:
        case do.Attack(target):
            _attack(fight, seat, target, rolls)
            if fight.net.nodes[target].device:
                _cover_tracks(fight, seat)
        case do.Flood(device):
            _attack(fight, seat, device, rolls)
        case do.BreakIn(device) | do.SneakIn(device):
            _hack_in(fight, seat, device, rolls, subtle=isinstance(action, do.SneakIn))
        case do.Identify():
            _identify(fight, seat, wins(*rolls))
        case do.Search():
            found = wins(*rolls) and bool(fight.state.hackers[FOE[seat]].inside)
            fight.turn.verdict("found" if found else "not-found", found, who=say(f"seat.{seat}"))
            if found:
                fight.spot(FOE[seat])
        case do.Reauthenticate():
            _reauthenticate(fight, seat, accepted=wins(*rolls))


def _untested(fight: Fight, seat: str, action: Action) -> None:
    hacker, who, to = fight.state.hackers[seat], say(f"seat.{seat}"), fight.witnesses(seat)
    match action:
        case do.LogIn(device) if hacker.account:
            _enter(fight, seat, device, hacker.account)
            rights = say(f"rights.{hacker.account}")
            to = fight.witnesses(seat)
            fight.turn.announce("logged-in", to=to, device=named(device), rights=rights)
        case do.LogOut():
            fight.log_out(seat)
            fight.turn.log("logged-out", to=to, who=who)
        case do.Reauthenticate():
            _reauthenticate(fight, seat, accepted=True)
        case do.Shield(target):
            fight.set_hacker(seat, shielding=target)
            fight.turn.announce("shielding", to=to, who=who, software=named(target))
        case do.Defend(device):
            fight.set_hacker(seat, defending=device)
            fight.turn.announce("defending", to=to, who=who, device=named(device))
        case do.Restart(target):
            fight.turn.announce("restarting", to=to, who=who, software=named(target))
            fight.reboot(fight.net.nodes[target])
            fight.halt(fight.net.nodes[target])


def _attack(fight: Fight, seat: str, target: str, rolls: Rolls) -> None:
    net, turn, (attack, defence) = fight.net, fight.turn, rolls
    node, to, who = net.nodes[target], fight.witnesses(seat), say(f"seat.{seat}")
    if not hits(attack, defence):
        if attack.succeeded and defence:
            turn.verdict("blocked", False, to=to, software=named(target), roll=f"{defence.roll:02}")
        else:
            turn.verdict("missed", False, to=to, who=who, software=named(target))
        return
    if net.seats[seat] == "person":
        grade = "critical" if attack.critical else attack.superior
        turn.verdict("hit", True, to=to, grade=say(f"grade.{grade}"))
    extra_dice = sum(boon.damage_dice for boon in net.boons(fight.state, seat))
    armour = net.armour(fight.state, node)
    damage = roll_damage(turn.dice, seat, attack, armour, extra_dice)
    before = fight.state.process(target).health
    after = software.harm(node.software, before, damage)
    wounds = software.wounds_from(damage, node.software.wound_threshold)
    if after.crashed or node.software.family is software.Family.SYSTEM:
        wounds = 0  # not worth telling, as it makes no tests
    left = 0 if after.crashed else node.software.durability - after.damage
    turn.verdict(
        "damaged" if damage else "absorbed",
        True,
        to=to,
        who=who,
        software=named(target),
        damage=damage,
        left=left,
        armour=say("armour-took", armour=armour) if armour else "",
        wounds=say(f"wounds.{min(wounds, 2)}", wounds=wounds),
    )
    if to and damage:
        turn.announce("malfunction", to=(node.owner,), software=named(target), damage=damage)
    inflict(fight, node, damage)


def _cover_tracks(fight: Fight, seat: str) -> None:
    """The Hacking Test that follows an intruder's attack. Once spotted, it can change nothing."""
    device = fight.state.hackers[seat].inside
    if not device or fight.net.spotted(fight.state, seat):
        return
    found = hacking_test(fight.net, fight.state, seat, chosen=False)
    alert = hacking.detection(*_roll(fight, found, "hacking"))
    if found.tester.who:
        fight.turn.verdict("noticed" if alert else "unnoticed", not alert, to=fight.witnesses(seat))
    if alert is Alert.ACTIVE:
        fight.spot(seat)
    else:
        fight.raise_alert(device, alert)


def _enter(fight: Fight, seat: str, device: str, privileges: Privileges) -> None:
    hidden = any(boon.hidden for boon in fight.net.boons(fight.state, seat))
    status = Status.HIDDEN if hidden else Status.COVERT
    fight.set_hacker(seat, inside=device, privileges=privileges, status=status)
    fight.put(SHELL[seat], SOUND)


def _hack_in(fight: Fight, seat: str, device: str, rolls: Rolls, *, subtle: bool) -> None:
    privileges, alert = hacking.intrusion(*rolls, subtle=subtle)
    to = fight.witnesses(seat)
    if privileges:
        rights = say(f"rights.{privileges}")
        fight.turn.verdict("hacked-in", True, to=to, device=named(device), rights=rights)
    else:
        fight.turn.verdict("kept-out", False, to=to, device=named(device))
    if subtle:
        fight.pass_ticks(hacking.SUBTLE_TURNS * TICKS_A_TURN)
    if privileges:
        _enter(fight, seat, device, privileges)
    if alert is Alert.ACTIVE:
        fight.spot(seat)
    else:
        fight.raise_alert(device, alert)


def _identify(fight: Fight, seat: str, succeeded: bool) -> None:
    who = say(f"seat.{seat}")
    fight.turn.verdict("identified" if succeeded else "not-identified", succeeded, who=who)
    if not succeeded:
        fight.set_hacker(seat, failed_to_identify=fight.state.hackers[seat].failed_to_identify + 1)
        return
    fight.set_hacker(seat, suspects=False, knows_foe=True, failed_to_identify=0)
    if fight.state.hackers[FOE[seat]].inside:
        fight.spot(FOE[seat])


def _reauthenticate(fight: Fight, seat: str, *, accepted: bool) -> None:
    device, to = fight.state.hackers[seat].inside, fight.witnesses(seat)
    if accepted:
        faults = fight.state.process(SHELL[seat]).faults
        fight.set_process(
            SHELL[seat], faults=tuple(it for it in faults if it != Glitch.MEMORY_LOSS)
        )
        fight.turn.verdict("reauthenticated", True, to=to)
    else:
        fight.turn.verdict("kept-out", False, to=to, device=named(device))
        fight.log_out(seat)
        fight.raise_alert(device, Alert.PASSIVE)


def turn_key(fight: Fight) -> None:
    if not fight.state.lockdown:
        raise Refused("no-lockdown")
    fight.set(lockdown=False)
    if not fight.won():
        fight.turn.announce("reconnected")
        fight.pass_ticks(MINUTE)


def take_boon(fight: Fight, name: str) -> None:
    boon, hacker = fight.settings.boons[name], fight.state.hackers[INTRUDER]
    if name in hacker.boons:
        raise Refused("boon-had", boon=say(f"boon.{name}"))
    fight.set_hacker(INTRUDER, boons=(*hacker.boons, name), pool=hacker.pool + boon.pool)
    if boon.account:
        fight.set_hacker(
            INTRUDER,
            account=_higher(boon.account, hacker.account),
            privileges=_higher(boon.account, hacker.privileges),
        )
    if boon.hidden and hacker.status is Status.COVERT:
        fight.set_hacker(INTRUDER, status=Status.HIDDEN)
    gains = {
        f"account-{boon.account}": boon.account is not None,
        "hidden": boon.hidden,
        "pool": boon.pool,
        "damage": boon.damage_dice,
        "armour": boon.armour,
    }
    told = tuple(say(f"gain.{gain}", amount=amount) for gain, amount in gains.items() if amount)
    fight.turn.announce("boon", to=fight.witnesses(INTRUDER), boon=say(f"boon.{name}"), gains=told)


def _higher(first: Privileges, second: Privileges | None) -> Privileges:
    return max(first, second or first, key=list(Privileges).index)


def take_character(fight: Fight, name: str) -> None:
    """Only before the first action, or each card would bring a fresh pool."""
    if fight.state.tick or fight.state.hackers[INTRUDER].focused:
        raise Refused("under-way")
    it = fight.settings.characters[name]
    pool = it.pool + sum(boon.pool for boon in fight.net.boons(fight.state, INTRUDER))
    fight.set_hacker(INTRUDER, character=name, infosec=it.infosec, aptitude=it.aptitude, pool=pool)
    fight.turn.announce("character", character=say(f"character.{name}"), infosec=it.infosec)
