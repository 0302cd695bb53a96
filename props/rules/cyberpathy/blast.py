"""Cyber-Blast: lost Functions, dropped programs, knock-out and repair."""

from collections.abc import Sequence

from props.rules.cyberpathy.machines import Machine
from props.rules.dice import Dice, Roll, pool


def body(face: int) -> int:
    return 0 if face == 1 else 2 if face == 6 else 1


def roll_body(dice: Dice, who: str, count: int) -> int:
    throw = dice(Roll(who, "blast", pool(count), by_face=True))
    return sum(map(body, throw.faces)) + throw.bonus


def roll_blast(dice: Dice, who: str, count: int, machine: Machine) -> int:
    """The dice's total against a machine with STUN, and their BODY against any other."""
    if not machine.stun:
        return roll_body(dice, who, count)
    throw = dice(Roll(who, "blast", pool(count)))
    return throw.total + throw.bonus


def damage(rolled: int, machine: Machine, *, ordinary: bool = False) -> int:
    """STUN or Functions lost. A cyborg sheds a quarter for each level, and keeps the halves."""
    through = max(0, rolled - machine.mental_defense - (0 if ordinary else machine.force_field))
    return (through * (4 - machine.cyborg_levels(ordinary=ordinary)) + 1) // 4


def functions_left(functions: int, lost: int, machine: Machine, *, ordinary: bool = False) -> int:
    """An ordinary EGO Blast stops one short of a knock-out."""
    return max(functions - lost, 1 - machine.functions) if ordinary else functions - lost


def knocked_out(functions: int, machine: Machine) -> bool:
    return functions <= -machine.functions


def regained(functions: int, machine: Machine, phases: int = 1) -> int:
    if knocked_out(functions, machine):
        return functions
    return min(machine.functions, functions + phases)


def repair_modifier(machine: Machine) -> int:
    return -2 * machine.functions


def still_running(
    dice: Dice, running: Sequence[str], functions: int, *, by_priority: bool
) -> tuple[str, ...]:
    """Drops programs until they fit. `running` has the most vital first."""
    if by_priority or functions <= 0:
        return tuple(running[: max(0, functions)])
    kept = list(running)
    while len(kept) > functions:
        del kept[dice(Roll("", "drop", (len(kept),), hidden=True)).total - 1]
    return tuple(kept)
