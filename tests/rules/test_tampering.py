from collections import Counter

import pytest
from click.testing import CliRunner

from props.cli import main
from props.rules.dice import SeededDice
from props.rules.tampering import odds
from props.rules.tampering.tamper import Attempt, Being, Kind, Mind, attempt, judge
from tests.rules.test_mesh_combat import ask


@pytest.mark.parametrize(
    ("being", "mechanical", "biological"),
    [
        (Being(), (1, 3), (1, 3)),
        (Being(sentient=False, technician=1, intelligence=0), (1, 0), (0, 0)),
        (Being(technician=2, medic=1, intelligence=5), (3, 5), (2, 5)),
        (Being(technician=4), (5, 3), (1, 3)),
        (Being(technician=2, other_stages=3), (4, 3), (2, 3)),
        (Being(medic=5, other_stages=4), (2, 3), (7, 3)),
        (Being(medic=5, other_stages=5), (3, 3), (8, 3)),
        (Being(physicist=2, biologist=1), (1, 5), (1, 4)),
    ],
)
def test_who_rolls_what(being, mechanical, biological):
    assert attempt(being, Kind.MECHANICAL) == mechanical
    assert attempt(being, Kind.BIOLOGICAL) == biological


def test_only_the_best_tool_counts():
    assert attempt(Being(), Kind.MECHANICAL, [1, 3, 2]).dice == 4


@pytest.mark.parametrize(("cap", "pluses"), [(None, [5, 7, 9, 11]), (5, [5, 7, 8, 8])])
def test_a_scientist_adds_her_stage_again_with_each_attempt(cap, pluses):
    run = [attempt(Being(physicist=2), Kind.MECHANICAL, (), n, cap) for n in (1, 2, 3, 4)]
    assert [made.plus for made in run] == pluses


@pytest.mark.parametrize(("mind", "pwn"), [("non-sentient", 5), ("sentient", 10), ("parallel", 20)])
def test_outcomes_by_margin(mind, pwn):
    found = [judge(margin, Mind(mind)) for margin in (-1, 0, 1, pwn - 1, pwn)]
    assert found == ["failure", "partial", "success", "success", "pwned"]


@pytest.mark.parametrize(("stage", "low", "high"), [(1, 6, 14), (2, 10, 17)])
def test_most_ratings_fall_in_the_printed_ranges(stage, low, high):
    spread = ask(f"odds tamper-rating {stage} --at-least 1")["spread"]
    assert sum(spread[str(rating)] for rating in range(low, high + 1)) > 0.8


@pytest.mark.parametrize(
    ("words", "probability"),
    [
        ("tamper 2 --intelligence 3 --rating 10", 5 / 12),
        ("tamper 2 --intelligence 3 --rating 10 --by 0", 5 / 12 + 1 / 6),
        ("tamper 3 --intelligence 4 --rating 10 --by 5", 0.5),
        ("tamper 7 --intelligence 5 --rating 14 --by 20", 559 / 2916),
        ("tamper 1 --rating 12 --scientist 2 --attempt 3", 0.5),
        ("tamper 1 --rating 12 --scientist 2 --attempt 3 --cap 4", 1 / 6),
        ("tamper-run 1 --rating 9 --scientist 1 --attempts 2", 1 - 5 / 6 * 4 / 6),
        ("tamper-run 1 --rating 30 --scientist 1 --attempts 27", 1),
        ("tamper-rating 0 --at-least 9", 1 / 6),
    ],
)
def test_exact_odds(words, probability):
    assert ask(f"odds {words}")["probability"] == pytest.approx(probability, abs=1e-9)


def test_the_odds_agree_with_play():
    made, dice, rolls = Attempt(3, 4), SeededDice(2), 10_000
    seen = Counter(judge(made.roll(dice, "", "") - 12, Mind.NON_SENTIENT) for _ in range(rolls))
    for outcome, p in odds.outcomes(made, 12, Mind.NON_SENTIENT).items():
        assert seen[outcome] / rolls == pytest.approx(p, abs=0.015)


@pytest.mark.parametrize(
    ("words", "findings"),
    [
        ("tamper 2 --rating 10 --faces 3,4", {"total": 10, "outcome": "partial"}),
        ("tamper 2 --rating 10 --faces 6,6", {"margin": 5, "outcome": "pwned"}),
        ("tamper 2 --rating 10 --mind sentient --faces 6,6", {"outcome": "success"}),
        ("tamper 0 --rating 2", {"outcome": "success", "rolls": []}),
        ("tamper-rating 2 --intelligence 4 --faces 1,2,3", {"rating": 10}),
    ],
)
def test_real_dice_are_judged(words, findings):
    assert findings.items() <= ask(f"roll {words}").items()


def test_a_million_dice_are_refused_with_the_limit():
    result = CliRunner().invoke(main, ["odds", "tamper", "1000000", "--rating", "10"])
    assert result.exit_code == 2
    assert "<=200" in result.output
