"""The public test helper at a casino table."""

from decimal import Decimal

import pytest


@pytest.fixture
def dealt(seated):
    def deal(hand, dealer, draws=""):
        players = seated(hand, dealer, draws=draws, rules="casino")
        players.bet(15)
        return players

    return deal


@pytest.mark.parametrize(
    ("move", "hand", "dealer", "chips"),
    [
        ("double", "65", "T7", "1030"),
        ("surrender", "T6", "T7", "992.50"),
        ("insure", "T9", "AK", "1000"),
        ("decline", "T9", "AK", "985"),
    ],
)
def test_a_move_leads_to_its_chips(dealt, move, hand, dealer, chips):
    page = getattr(dealt(hand, dealer, "9"), move)()
    assert (page.chips(1), type(page.chips(1))) == (Decimal(chips), Decimal)


@pytest.mark.parametrize("split", [lambda p: p.split(), lambda p: p.submit("/split")])
def test_a_split_shows_two_hands(dealt, split):
    page = split(dealt("88", "T7", "3"))
    assert [[card[0] for card in hand] for hand in page.hands(1)] == [["8", "3"], ["8"]]
    assert [card for hand in page.hands(1) for card in hand] == page.cards(1)
    assert page.hands("dealer") == [page.cards("dealer")]
    assert page.chips(1) == 970


def test_a_classic_seat_has_no_chips(seated):
    with pytest.raises(AssertionError, match="no chips for seat 1"):
        seated("T6", "T7").page.chips(1)
