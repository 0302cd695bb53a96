# mypy: disable-error-code="import-not-found"
"""Answers one question with icepool, written afresh from the rules, and gives the time it took."""

import json
import sys
import time
from typing import Any

import icepool


def step_die(dice: list[int], exact_to: int) -> Any:
    """Each die explodes no deeper than it must, to be right about totals up to `exact_to`."""
    first, *rest = (icepool.d(sides).explode(depth=(exact_to - 1) // sides) for sides in dice)
    return sum(rest, first)


def table(hands: list[list[int]], targets: list[int]) -> list[float]:
    chances = []
    for dice in hands:
        total = step_die(dice, max(targets))
        # All ones fail, whatever the target.
        chances += [float(total.probability(">=", max(n, len(dice) + 1))) for n in targets]
    return chances


def contest(byron: list[int], lovelace: list[int], target: int, exact_to: int) -> list[float]:
    his, hers = (step_die(dice, exact_to) for dice in (byron, lovelace))
    least = hers.map(lambda total: max(total + 1, target))
    return [float((his >= least).probability(True))]


def crash(skill: int, against: int, armour: int, durability: int) -> list[float]:
    def rank(roll: int, target: int) -> int:
        return -1 if roll > target else roll + 100 * (roll % 11 == 0)

    def dealt(roll: int, hit: bool) -> Any:
        if not hit:
            return 0
        if roll % 11 == 0:
            return (2 * (2 @ icepool.d10) - armour).clip(0)
        return (
            2 @ icepool.d10 + (roll >= 33) @ icepool.d6 + (roll >= 66) @ icepool.d6 - armour
        ).clip(0)

    d100 = icepool.d100 - 1
    defence = d100.map(lambda roll: rank(roll, against))
    attack = d100.map(lambda roll: (defence < rank(roll, skill)).map(lambda hit: dealt(roll, hit)))
    return [float(attack.mean_time_to_sum(durability))]


if __name__ == "__main__":
    name, arguments = json.loads(sys.argv[1])
    began = time.perf_counter()
    answer = globals()[name](*arguments)
    print(json.dumps([(time.perf_counter() - began) * 1000, answer]))
