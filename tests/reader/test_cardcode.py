import hashlib
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hal import cardcode
from hal.cardcode import COUNT, holes_of, number_of

numbers = st.integers(1, COUNT)


@pytest.fixture(scope="module")
def deck():
    return [holes_of(number) for number in range(1, COUNT + 1)]


def insertions(holes):
    mirrored = tuple(7 - track for track in holes)
    return [tuple(holes), tuple(holes[::-1]), mirrored, mirrored[::-1]]


def test_printed_cards_keep_their_numbers(deck):
    assert holes_of(1042) == (0, 1, 3, 0, 5, 7, 3, 1, 7, 4, 2, 3)
    digest = hashlib.sha256(b"".join(map(bytes, deck))).hexdigest()
    assert digest == "07083b3b3a36eb4c88795ed1e1dcc1c6d49119bfecc1406934d7af0b36cce08c"


def test_printed_cards_keep_their_measurements():
    assert (cardcode.LENGTH, cardcode.WIDTH, cardcode.HOLE_DIAMETER) == (120, 48, 6)
    assert cardcode.centres(1042)[0] == pytest.approx((16, 6.22))
    assert cardcode.centres(1042)[-1] == pytest.approx((104, 21.46))


def test_the_deck_is_every_card_that_obeys_the_rules_in_order(deck):
    runs = [(0,)]
    for _ in range(7):
        runs = [(*run, track) for run in runs for track in range(8) if track not in run[-2:]]
    closers = {
        tuple(-(8**k * a + 9**k * b + 10**k * c) % 11 for k in range(3)): (a, b, c)
        for a, b, c in product(range(8), repeat=3)
    }
    found = []
    for run in runs:
        _, a, b, c, d, e, f, g = run
        plain = a + b + c + d + e + f + g
        weighted = a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g
        squared = a + 4 * b + 9 * c + 16 * d + 25 * e + 36 * f + 49 * g
        if closer := closers.get((plain % 11, (weighted - 1) % 11, squared % 11)):
            card = (*run, *closer, 3)
            if all(card[i] not in card[i - 2 : i] for i in range(8, 12)):
                found.append(card)
    assert deck == found


@given(numbers)
def test_holes_lead_back_to_their_number_one_way_up_only(number):
    assert [number_of(way) for way in insertions(holes_of(number))] == [number, None, None, None]


@pytest.mark.parametrize("number", [1, 1042, COUNT])
def test_up_to_three_wrong_holes_never_make_another_card(number, deck):
    cards, holes = set(deck), holes_of(number)
    for columns, tracks in product(combinations(range(12), 3), product(range(8), repeat=3)):
        wrong = list(holes)
        for column, track in zip(columns, tracks, strict=True):
            wrong[column] = track
        assert tuple(wrong) == holes or tuple(wrong) not in cards


def test_a_false_hole_at_the_edge_and_eleven_true_ones_never_make_a_card(deck):
    """The firmware relies on this when it reports a card at its twelfth hole."""
    ways = {way for holes in deck for way in insertions(holes)}
    assert not {way[:-1] for way in ways} & {way[1:] for way in ways}


@pytest.mark.parametrize("number", [0, -1, COUNT + 1])
def test_numbers_out_of_range_are_refused(number):
    with pytest.raises(ValueError, match="1 to 39668"):
        holes_of(number)


@pytest.mark.parametrize("holes", [[], [0, 1, 2], [0, 1, 3, 300], [0, 1, 3, -1], [0] * 12])
def test_other_holes_have_no_number(holes):
    assert number_of(holes) is None
