import pytest

from helpers.tables import casino, key, played
from hotseat_blackjack.narration.headlines import casino_headline


def headline(table):
    return casino_headline(table.view(), table.names)


@pytest.mark.parametrize(
    ("hands", "moves", "said"),
    [
        (("T9", "T9", "T9", "T7"), "stay stay stay", "Everyone wins this round."),
        (("T7", "T7", "T9"), "stay stay", "The dealer wins."),
        (("T7", "TT"), "stay", "The dealer wins: 20 beats 17."),
        (("T7", "TA"), "", "The dealer wins: blackjack beats 17."),
        (("T9", "A8"), "insure stay", "Ada loses."),
    ],
)
def test_the_headline_says_who_won(hands, moves, said):
    assert headline(played(casino(*hands), moves)) == said


@pytest.mark.parametrize(
    ("dealer", "said"), [("T7", "Ada, Bo and Cy win."), ("TT", "Ada, Bo and Cy lose.")]
)
def test_someone_who_sat_out_neither_wins_nor_is_beaten(dealer, said):
    table = casino("T9", "T9", "T9", dealer, bet=None).join("Dev").deal(key(), [10, 10, 10, None])
    assert headline(played(table, "stay stay stay")) == said


def test_no_bets_are_asked_for_when_nobody_can_bet():
    table = casino("T6", "T9", "T7", chips=10)
    assert headline(played(table, "stay stay").leave(1)) == "No bets can be placed."
