import pytest
from msgspec.structs import replace

from helpers.tables import casino, classic, key, played, story
from hotseat_blackjack.engine import IllegalMoveError, InvalidValueError, parse_cards
from hotseat_blackjack.engine.shoe import Shoe, cards_numbered

# The vectors were worked out from the written method, with hmac and hashlib alone.
KEY = bytes(range(32))


def test_the_fingerprint_is_the_sha256_of_the_key():
    fingerprint = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert Shoe.shuffled(KEY, 1).fingerprint == fingerprint


@pytest.mark.parametrize(
    ("decks", "top", "bottom"),
    [
        (1, "5S 9D KH JC 4H 8C 7S JD AS TH TD 2D", "2C 6H JS 5H"),
        (8, "TH 6C KS 6S 7H KH 5S QD QH QC JH QH", "4H 8D 9D 7C"),
    ],
)
def test_the_shuffle_is_pinned(decks, top, bottom):
    cards = cards_numbered(Shoe.shuffled(KEY, decks).order)
    assert (cards[:12], cards[-4:]) == (parse_cards(top), parse_cards(bottom))


def test_the_order_of_the_discards_is_pinned():
    dry = replace(Shoe.shuffled(KEY, 1), discards=46).with_discards()
    assert cards_numbered(dry.order[52:60]) == parse_cards("2H AD 5S 7S JH KC 3S KS")


@pytest.mark.parametrize(("penetration", "same_shoe"), [(0, False), (11, False), (12, True)])
def test_a_shoe_is_replaced_once_its_share_is_dealt(penetration, same_shoe):
    table = classic("AK", "95", "T7", penetration=penetration)  # 6 of 52 cards is 11.5%
    assert table.shoe_is_finished != same_shoe
    assert (table.deal(key(1)).shoe.key == table.shoe.key) == same_shoe


@pytest.mark.parametrize(("dealt", "is_finished"), [(12, False), (13, True)])
def test_a_shoe_is_finished_at_exactly_its_share(dealt, is_finished):
    table = classic("AK", "95", "T7", penetration=25)  # 13 of 52 cards
    table = replace(table, shoe=replace(table.shoe, dealt=dealt))
    assert table.shoe_is_finished == is_finished


@pytest.mark.parametrize("deal", [classic, casino])
def test_a_shoe_that_runs_dry_goes_on_with_earlier_rounds_discards(deal):
    table = deal("23", "24", "T7", decks=1, penetration=90)
    # As if the 46 other cards had gone in earlier rounds.
    order = table.shoe.order[6:] + table.shoe.order[:6]
    table = replace(table, shoe=replace(table.shoe, order=order, dealt=52, discards=46))
    table = table.play("hit")
    assert "The shoe is empty, so the discards are shuffled. Ada draws" in story(table)
    assert sorted(table.shoe.order[52:]) == sorted(order[:46])
    assert played(table, "stay stay").shoe_is_finished


def test_a_part_played_shoe_can_be_retired_between_rounds_only():
    table = classic("T9", "T7", penetration=50)
    with pytest.raises(IllegalMoveError, match="finished first"):
        table.retire_shoe()
    retired = table.play("stay").retire_shoe()
    assert retired.deal(key(1)).shoe.number == 2
    with pytest.raises(IllegalMoveError, match="fresh shoe"):
        retired.retire_shoe()


def test_stacking_moves_cards_and_adds_none():
    shoe = Shoe.shuffled(KEY, 1).stack(parse_cards(" as, 10d  ＫＨ"))
    assert cards_numbered(shoe.order[:3]) == ("AS", "TD", "KH")
    assert sorted(shoe.order) == list(range(52))
    with pytest.raises(InvalidValueError, match="need AS 2 times"):
        shoe.stack(["AS", "AS"])


def test_a_shoes_repr_keeps_its_secrets():
    assert repr(Shoe.shuffled(KEY, 1)) == "<Shoe 630dcd29: 52 cards left>"
