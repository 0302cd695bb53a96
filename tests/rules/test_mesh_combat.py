import json
from collections import Counter
from itertools import product

import pytest
from click.testing import CliRunner

from props.cli import main
from props.rules.dice import ListedDice, SeededDice, Throw
from props.rules.mesh_combat import attack, hardware, odds, percentile, software
from props.rules.mesh_combat.hacking import Alert, detection, intrusion
from props.rules.mesh_combat.initiative import Fighter, is_quicker
from props.rules.mesh_combat.software import SOFTWARE, Health, harm, reboot, repair

HOST = SOFTWARE["host"]
d100 = percentile.Test


@pytest.mark.parametrize(
    ("lead", "faces", "quicker"),
    [(6, [], True), (5, [6, 1], False), (0, [3, 4], True), (-4, [1, 6], True), (-5, [], False)],
)
def test_initiative_is_rolled_only_when_it_could_go_either_way(lead, faces, quicker):
    dice = ListedDice(faces)
    assert is_quicker(dice, Fighter(6 + lead), Fighter(6)) == quicker
    dice.finish()


def ask(words):
    result = CliRunner().invoke(main, [*words.split(), "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.output)


@pytest.mark.parametrize(
    ("target", "roll", "result"),
    [
        (60, 32, "success"),
        (60, 34, "superior success"),
        (60, 60, "superior success"),
        (80, 67, "two superior successes"),
        (80, 66, "critical success"),
        (-10, 0, "critical success"),
        (120, 99, "critical failure"),
        (60, 67, "failure"),
        (60, 61, "superior failure"),
        (10, 32, "two superior failures"),
    ],
)
def test_a_roll_is_graded(target, roll, result):
    assert d100(target, roll).result == result


def test_defaulting_has_no_critical_successes():
    assert d100(15, 11, defaulting=True).result == "success"
    assert d100(15, 22, defaulting=True).result == "critical failure"


def test_modifiers_stop_at_sixty_with_the_referees_among_them():
    assert percentile.Tester(70, -90).target() == 10
    assert percentile.Tester(20, 50).test(lambda _: Throw(5, bonus=30), "test").target == 80


def test_equal_criticals_go_to_the_higher_skill_but_never_hit():
    assert percentile.wins(d100(60, 22), d100(50, 22))
    assert not percentile.wins(d100(50, 22), d100(60, 22))
    assert not attack.hits(d100(60, 22), d100(50, 22))


@pytest.mark.parametrize(
    ("kind", "row"),
    {
        "account-shell": (3, 15, None),
        "ali": (4, 20, 40),
        "app": (2, 10, 20),
        "firewall": (6, 30, 60),
        "cyberbrain": (7, 35, 70),
        "digimorph": (5, 25, 50),
        "agent": (8, 40, 80),
        "ikon": (6, 30, 60),
        "operator": (7, 35, 70),
        "mote": (4, 20, 40),
        "host": (8, 40, 80),
        "server": (12, 60, 120),
    }.items(),
)
def test_the_durability_table(kind, row):
    def hit(damage):
        return harm(SOFTWARE[kind], Health(), damage)

    threshold, durability, death = row
    assert [hit(threshold + n).wounds for n in (0, 1, threshold + 1)] == [0, 1, 2]
    assert [hit(durability - n).crashed for n in (1, 0)] == [False, True]
    assert [hit((death or 999) - n).corrupted for n in (1, 0)] == [False, death is not None]


def test_a_reboot_clears_only_what_came_before_the_crash():
    health = harm(HOST, harm(HOST, Health(), 45), 10)
    assert reboot(HOST, health) == Health(damage=10, wounds=1)
    assert harm(HOST, health, 25).corrupted
    assert reboot(HOST, harm(HOST, health, 25)).corrupted


def test_enough_damage_during_a_restart_crashes_it_again_and_then_it_is_clean():
    again = reboot(HOST, harm(HOST, Health(crashed=True), 40))
    assert again.crashed
    assert reboot(HOST, again) == Health()


def test_repair_takes_damage_first_with_nothing_carried_over():
    dice = ListedDice([4, 10])
    minutes = [Health(9, 1)]
    for _ in range(3):
        minutes.append(repair(dice, HOST, minutes[-1]))
    assert minutes[1:] == [Health(5, 1), Health(0, 1), Health()]


def test_apps_and_crashed_software_do_not_repair():
    assert repair(ListedDice([]), SOFTWARE["firewall"], Health(9, 1)) == Health(9, 1)
    assert repair(ListedDice([]), HOST, Health(40, 1, True)) == Health(40, 1, True)


def test_a_distributed_infomorph_splits_its_durability():
    parts = software.distribute(SOFTWARE["operator"], 3)
    assert [(part.durability, part.wound_threshold) for part in parts] == [
        (12, 7),
        (12, 7),
        (11, 7),
    ]


def test_only_operating_systems_can_be_flooded():
    found = {kind for kind, it in SOFTWARE.items() if attack.may_target(it, Health(), remote=True)}
    assert found == {"mote", "host", "server"}


@pytest.mark.parametrize(
    ("hacking", "firewall", "alert"),
    [
        (40, 30, Alert.NONE),
        (30, 40, Alert.PASSIVE),
        (30, 30, Alert.NONE),
        (70, 70, Alert.NONE),
        (62, 70, Alert.PASSIVE),
        (77, 70, Alert.ACTIVE),
    ],
)
def test_the_hacking_test_after_an_attack(hacking, firewall, alert):
    assert detection(d100(60, hacking), d100(50, firewall)) is alert


def test_an_intrusion_keeps_superior_successes_with_a_critical():
    assert intrusion(d100(80, 77), d100(50, 90), subtle=True) == ("admin", Alert.NONE)
    assert intrusion(d100(80, 40), d100(50, 10), subtle=True) == ("security", Alert.PASSIVE)
    assert intrusion(d100(50, 10), None, subtle=False) == ("user", Alert.ACTIVE)
    assert intrusion(d100(50, 10), d100(50, 20), subtle=True) == (None, Alert.PASSIVE)


def test_hardware_wounds_at_its_threshold_and_is_destroyed_only_past_its_rating():
    assert [hardware.blow(n, 2, 4).glitch_percent for n in (2, 5, 6)] == [0, 10, 100]
    assert [hardware.destroyed(n, 40) for n in (40, 41)] == [False, True]


@pytest.mark.parametrize(
    ("words", "probability"),
    [
        ("mesh 60", 0.61),
        ("mesh 20 --modifier -30", 0.01),
        ("mesh 60 --against 50", 0.4729),
        ("mesh 30 --against 70", 0.1472),
        ("mesh-wound 60", 3743 / 7500),
        ("mesh-crash 60 --software account-shell --attacks 1", 0.2354),
        ("mesh-crash 60 --attacks 5", 0.5218186695861408),
        ("mesh-crash 60 --against 50 --armour 2 --attacks 8", 0.5883957403385678),
        ("mesh-crash 60 --armour 200", 0),
        ("mesh-alert 60", 0.09),  # 61 to 66, 77, 88 and 99
        ("mesh-intrusion 60", 0.31),
        ("mesh-intrusion 60 --against 50 --subtle", 0.4734),
        ("mesh-glitch 3", 0.3),
        ("mesh-glitch 12", 1),
        ("mesh-recovery 60 70", 0.31 * 0.41),
        ("mesh-rider knocked-out", 0.25),
        ("mesh-rider dead --trauma 10", 0.85),
    ],
)
def test_exact_odds(words, probability):
    assert ask(f"odds {words}")["probability"] == pytest.approx(probability, abs=1e-9)


def test_the_chance_of_two_superior_successes_and_the_mean_attacks_to_a_crash():
    assert ask("odds mesh 80")["spread"]["two superior successes"] == pytest.approx(0.13)
    crash = odds.attacks_to_crash(odds.damage(60, None), 40)
    assert crash.mean == pytest.approx(5.759150301711219, abs=1e-9)


@pytest.mark.parametrize("judge", [attack.hits, percentile.wins])
@pytest.mark.parametrize(("target", "against"), [*product((-5, 33, 60, 110), repeat=2)])
def test_the_quick_odds_agree_with_trying_every_pair(target, against, judge):
    every_pair = odds.outcomes(judge, target, against).get(True, 0)
    assert odds.win_chance(judge, target, against) == pytest.approx(every_pair)


def test_the_odds_agree_with_play():
    dice, games, lengths = SeededDice(1), 2000, Counter()
    for _ in range(games):
        health, attacks = Health(), 0
        while not health.crashed:
            attacks += 1
            test, defence = (percentile.Tester(skill).test(dice, "") for skill in (60, 50))
            if attack.hits(test, defence):
                health = harm(HOST, health, attack.roll_damage(dice, "", test, 2))
        lengths[attacks] += 1
    for attacks, p in odds.attacks_to_crash(odds.damage(60, 50, 2), 40).attacks.items():
        assert lengths[attacks] / games == pytest.approx(p, abs=0.025)


@pytest.mark.parametrize(
    ("words", "findings"),
    [
        ("mesh 60 --against 50 --faces 11,50", {"result": "critical success", "wins": True}),
        ("mesh 60 --against 50 --faces 40,40", {"wins": False}),
        ("mesh 5 --faces 00", {"roll": 0, "wins": True}),
        ("mesh-attack 80 --faces 70,5,5,3,4", {"damage": 17, "wounds": 2}),
        ("mesh-attack 80 --armor 5 --faces 77,10,10", {"damage": 35, "crashed": False}),
        ("mesh-attack 80 --armour 5 --faces 10,1,2", {"hit": True, "damage": 0}),
        ("mesh-alert 60 --against 50 --faces 10,20", {"alert": "passive"}),
        ("mesh-intrusion 70 --faces 40", {"rights": "security", "alert": "active"}),
        ("mesh-glitch --faces 1", {"glitch": "lost-connectivity"}),
        ("mesh-glitch --faces 2", {"glitch": "lost-connectivity"}),
        ("mesh-glitch --faces 3", {"glitch": "encoding-error"}),
        ("mesh-glitch --faces 4", {"glitch": "memory-loss"}),
        ("mesh-glitch --faces 5", {"glitch": "hung-process"}),
        ("mesh-glitch 2 --faces 19,6", {"glitch": "overload"}),
        ("mesh-glitch 2 --faces 20", {"glitch": None}),
        ("mesh-recovery 60 60 --faces 30,31", {"recovered": False}),
        ("mesh-recovery 60 60 --faces 30,30", {"recovered": True}),
        ("mesh-rider dead --faces 74", {"lost": True}),
        ("mesh-rider knocked-out --faces 25", {"lost": False}),
    ],
)
def test_real_dice_are_judged(words, findings):
    assert findings.items() <= ask(f"roll {words}").items()


def test_an_absurd_number_of_attacks_is_refused_with_the_limit():
    result = CliRunner().invoke(main, ["odds", "mesh-crash", "60", "--attacks", "1000000"])
    assert result.exit_code == 2
    assert "<=1000" in result.output
