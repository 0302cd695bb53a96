"""What blows, fire, poison and water do to an automaton, which depends on how it is made."""

from enum import StrEnum

from props.rules.automaton.damage import Harm, Harms
from props.rules.automaton.design import Design
from props.rules.automaton.parts import Form, Material, Plant, Skin

BURNERS = frozenset({Plant.STEAM, Plant.CARBIDE, Plant.PETROLEUM})  # water puts these out


class Cause(StrEnum):
    BLOW = "blow"
    WEAPON = "weapon"  # a bullet or blade
    FIRE = "fire"
    ELECTRICITY = "electricity"
    CORROSIVE = "corrosive"
    POISON = "poison"


def effect_on(design: Design, cause: Cause, effect: int) -> int | None:
    """The Effect that is left to roll against BODY, or None if this cannot hurt an automaton."""
    if cause is Cause.POISON:
        return None
    wooden = design.frame.material is Material.WOOD and design.frame.form is not Form.NONE
    if cause is Cause.ELECTRICITY or (cause is Cause.FIRE and not wooden):
        effect = (effect + 1) // 2
    dented = cause is Cause.BLOW and design.casing.material is Skin.ALUMINIUM
    return effect - design.casing.steel - dented


def immersion(design: Design) -> Harms:
    """House values for the rulebook's list of what water does. It always stalls the engine."""
    by_plant = {Plant.CARBIDE: (Harm.CRITICAL,), Plant.ELECTRIC: (Harm.INJURY,)}
    sodden = (Harm.BRUISED,) if design.casing.material is Skin.PAPIER_MACHE else ()
    return (*by_plant.get(design.power.plant, ()), Harm.KNOCK_OUT, *sodden)
