"""What can be wrong with a prop file whose every value has the right type."""

from collections.abc import Iterator

from props.model.errors import Problem
from props.propfile import (
    check_cards,
    check_cues,
    check_hardware,
    check_links,
    check_loops,
    check_texts,
)
from props.propfile.prop import Prop


def problems(prop: Prop) -> Iterator[Problem]:
    for part in (check_hardware, check_cards, check_cues, check_loops, check_links, check_texts):
        yield from part.problems(prop)
