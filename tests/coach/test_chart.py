import csv
from pathlib import Path

import pytest

from helpers.scale import scaled
from helpers.tables import casino
from hotseat_blackjack.coach import by_the_chart, chart, true_count
from hotseat_blackjack.coach.chart import chart_for
from hotseat_blackjack.coach.spots import UP_CARDS
from hotseat_blackjack.engine import CasinoRules, IllegalMoveError

PUBLISHED = Path(__file__).parent.parent / "fixtures" / "odds" / "basic_strategy.csv"


def cells(**options):
    rows = chart_for(CasinoRules(**options)).items()
    return {(row, up): cell for row, line in rows for up, cell in zip(UP_CARDS, line, strict=True)}


@pytest.mark.parametrize(("decks", "h17"), scaled([(6, 0)], [(6, 0), (4, 1), (8, 1)]))
def test_it_equals_the_published_chart_in_every_cell(decks, h17):
    rows = [r for r in csv.DictReader(PUBLISHED.read_text().splitlines()) if r["h17"] == str(h17)]
    published = {(r["row"], r["upcard"]): (r["move"], r["otherwise"] or r["move"]) for r in rows}
    ours = cells(decks=decks, hits_soft_17=bool(h17))
    assert len(published) == 280
    assert {spot: ours[spot] for spot in published} == published


def test_losing_the_hole_card_changes_exactly_four_cells():
    peeking, european = cells(surrender=False), cells(surrender=False, hole_card=False)
    changed = {spot: c.move for spot, c in european.items() if c.move != peeking[spot].move}
    spots = [("hard-11", "T"), ("pair-8", "T"), ("pair-8", "A"), ("pair-A", "A")]
    assert changed == dict.fromkeys(spots, "hit")


@pytest.mark.parametrize(
    ("table", "move"),
    [
        (casino("A2", "47", draws="5").play("hit"), "stay"),
        (casino("T2", "T7", draws="4").play("hit"), "hit"),
        (casino("88", "67", chips=10), "stay"),
        (casino("AK", "A7"), "decline"),
    ],
)
def test_a_hand_needs_only_its_own_cell_and_gets_a_legal_move(table, move):
    before = chart._cell.cache_info().misses
    assert by_the_chart(table.view()) == move
    assert chart._cell.cache_info().misses <= before + 1


def test_the_chart_has_no_move_between_rounds():
    with pytest.raises(IllegalMoveError):
        by_the_chart(casino("T9", "T7").play("stay").view())


def test_the_true_count_is_zero_once_a_new_shoe_comes_next():
    table = casino("T9", "T7", decks=1, penetration=0)
    assert true_count(table.view()) == pytest.approx(-2 * 52 / 49)
    assert true_count(table.play("stay").view()) == 0
    assert true_count(casino("T9", "T7", decks=1).play("stay").view()) == -2 * 52 / 48


def test_a_chart_that_is_ready_is_never_worked_out_again(monkeypatch):
    """The rate limit lets such rules through, however many others were asked for since."""
    rules = CasinoRules()
    chart_for(rules)
    chart._cell.cache_clear()
    monkeypatch.delattr(chart, "appraise")
    assert by_the_chart(chart.first_decision(rules, "TS", "6H", "TD")) == "surrender"
