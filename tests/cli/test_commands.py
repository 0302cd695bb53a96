import json

import pytest

from props.cli import COMMANDS
from tests.cli.command import engineroom


def test_every_command_has_help():
    listed = engineroom("--help")
    for name in COMMANDS:
        assert f"Usage: main {name}" in engineroom(name, "--help")
        assert name == "rest" or f"  {name} " in listed


def test_real_dice_are_judged():
    found = json.loads(engineroom("roll", "step", 9, "--target", 7, "--faces", "8,3,2", "--json"))
    assert (found["total"], found["successes"]) == (13, 2)
    said = engineroom("roll", "contest", 8, 8, "--target", 8, "--faces", "6 4 4, 5 4")
    assert "winner: byron" in said and "may counter: yes" in said


def test_a_seed_rolls_the_same_way_and_karma_adds_its_die():
    first, second = (engineroom("roll", "step", 5, "--karma", "--seed", 3) for _ in "12")
    assert first == second and "d8+d6" in first


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("roll step 9 --target 7 --faces 8,3", "Too few faces"),
        ("roll step 9 --target 7 --faces 3,3,3", "Too many faces"),
        ("roll step 9 --target 7 --faces x", "not a list of faces"),
        ("roll step 10000", "1<=x<=100"),
        ("odds step 8 --target 99999", "1<=x<=1000"),
        ("rehearse duel missing.rehearsal", "missing.rehearsal: No such file or directory."),
        ("run engine-combat", "This machine is not a Raspberry Pi"),
    ],
)
def test_bad_input_exits_2(words, message):
    assert message in engineroom(*words.split(), expect=2)


def test_odds_as_a_number_a_table_and_a_histogram():
    asked = ("odds", "step", 8, "--target", 7)
    assert engineroom(*asked) == "Step 8 (2d6) scores a success against 7: 58.33%\n"
    assert json.loads(engineroom(*asked, "--json"))["probability"] == pytest.approx(7 / 12)
    assert "     7   11.11%   58.33%\n" in engineroom(*asked, "--table")
    assert "#" * 50 in engineroom(*asked, "--histogram")
    contest = json.loads(engineroom("odds", "contest", 12, 10, "--target", 8, "--json"))
    assert contest["probability"] == pytest.approx(0.5477001668376421, abs=1e-11)
