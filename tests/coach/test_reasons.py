"""A reason is true of its position, and tells two moves apart."""

import pytest
from markupsafe import Markup
from msgspec.structs import replace

from helpers.tables import casino, classic, played
from hotseat_blackjack.coach import advise
from hotseat_blackjack.coach.reasons import Reason, Why, reason_for
from hotseat_blackjack.coach.verdicts import judge
from hotseat_blackjack.engine import Move
from hotseat_blackjack.narration.reasons import reason_in_words


def hinted(table):
    advice = advise(table.view())
    reason = reason_for(advice.best, table.view(), advice)
    return f"{advice.best}: {reason_in_words(reason, table.names)}"


def judged(table, move):
    verdict = judge(table.view(), advise(table.view()), Move(move))
    return reason_in_words(verdict.reason, table.names)


def uninsured(hand, **options):
    return casino(hand, "A7", **options).play("decline")


@pytest.mark.parametrize(
    ("table", "start"),
    [
        (casino("TT", "67"), "stay: Kept together, 20 is the favourite against a six. Splitting"),
        (casino("99", "T7"), "stay: Splitting makes two weak hands against a ten"),
        (casino("TT", "T7"), "stay: Hitting 20 busts you 92% of the time"),
        (casino("77", "87"), "hit: Staying on 14 wins only if the dealer busts."),
        (casino("66", "77"), "hit: On 12, only cards that count ten bust you,"),
        (casino("44", "97"), "hit: On 8, no card can bust you"),
        (casino("88", "67"), "split: Starting from an eight, you are the favourite against a six."),
        (casino("88", "T7"), "split: Kept together, 16 is a poor hand against a ten."),
        (uninsured("65"), "hit: Doubling 11 allows only one card. Against an ace, being free"),
        (casino("65", "67"), "double: On 11, just one card leaves you the favourite against a six"),
        (casino("55", "67"), "double: On 10, just one card leaves you the favourite against a six"),
        (casino("55", "T7"), "hit: Doubling 10 takes exactly one card, and then loses more"),
        (casino("64", "T7"), "hit: Doubling 10 takes exactly one card, and then loses more"),
        (casino("65", "T7", hole_card=False), "hit: The dealer may yet turn a ten into blackjack"),
        (casino("88", "T7", hole_card=False, surrender=False), "hit: The dealer may yet turn"),
        (casino("A7", "27"), "stay: Doubling forces a card on soft 18. Against a two"),
        (casino("A7", "67"), "double: Staying on soft 18 plays for one bet."),
        (casino("A7", "87"), "stay: Against an eight, soft 18 is already the favourite"),
        (casino("A7", "97"), "hit: Staying on soft 18 loses more often than it wins"),
        (casino("A8", "67"), "stay: Doubling forces a card on soft 19. Against a six"),
        (casino("A8", "T7"), "stay: Against a ten, soft 19 is already the favourite"),
        (casino("A8", "T7", hole_card=False), "stay: Even against a ten, hitting soft 19 does not"),
        (casino("T2", "27"), "hit: On 12, only cards that count ten bust you,"),
        (casino("T3", "67"), "stay: Hitting 13 busts you 39% of the time. Stay, and a dealer"),
        (casino("T4", "77"), "hit: Staying on 14 wins only if the dealer busts. From a seven"),
        (casino("T9", "T7"), "stay: Hitting 19 busts you 84% of the time: too high a price"),
        (casino("T6", "T7"), "surrender: On 16 against a ten, Hit loses 53.5% of the bet"),
        (casino("45", "T7", draws="7").play("hit"), "stay: Hitting 16 busts you 62% of the time:"),
        (casino("T9", "A7"), "decline: Only 30.7% of the unseen cards count ten."),
        (casino("23", "45", "A7", decks=1), "insure: Over a third of the unseen cards count ten"),
        (classic("T5", "T9", "67"), "hit: Bo has 19 and only the best hand wins"),
        (classic("23", "AT", "67", twenty_one="stays"), "hit: Bo has 21 and only the best hand"),
        (classic("T5", "T2", "T3", "77"), "hit: Staying on 15 sets too easy a target"),
        (classic("T5", "T5", "77").play("stay"), "hit: Ada has stayed on the same total"),
    ],
)
def test_a_hint_says_why_not_the_move_that_tempts(table, start):
    hint = hinted(table)
    assert hint.startswith(start)
    assert len(hint.partition(": ")[2]) <= 120


@pytest.mark.parametrize(
    ("move", "start"),
    [
        ("hit", "Hitting 20 busts you 92% of the time"),
        ("double", "Doubling 20 takes exactly one card"),
        ("split", "Kept together, 20 is the favourite"),
        ("surrender", "Surrender always costs half the bet. On 20 against a six, Stay does better"),
    ],
)
def test_a_mistake_is_told_why_not_the_move_that_was_played(move, start):
    assert judged(casino("TT", "67"), move).startswith(start)


def test_a_verdict_speaks_of_the_hand_as_it_was():
    table = classic("53", "6T", draws="89")
    assert played(table, "hit").round.active_hand.total == 16
    assert judged(table, "hit").startswith("On 8, no card can bust you")


def test_a_call_too_close_to_make_is_not_argued_either_way():
    table = uninsured("88", decks=2, hits_soft_17=True, double_after_split=False)
    view = table.view()
    [close] = (m for m in view.moves if judge(view, advise(view), m).grade == "close")
    assert judged(table, close).startswith("On 16 against an ace, there is next to nothing between")


def test_a_rule_of_thumb_is_not_given_where_the_shoe_overturns_it():
    view = casino("A7", "67").view()
    only_twos_and_tens = replace(view.shoe, unseen=(0, 10, *(0,) * 7, 50))
    view = replace(view, shoe=only_twos_and_tens)
    assert reason_in_words(reason_for(Move.HIT, view, advise(view), Move.STAY)) == (
        "On soft 18 against a six, the cards that are left favour Hit over Stay."
    )


def test_a_name_keeps_its_markup_and_an_old_sentence_its_words():
    view = classic("T5", "T9", "67").view()
    words = reason_in_words(reason_for(Move.HIT, view, advise(view)), ["", Markup("<bdi>B</bdi>")])
    assert Markup.escape(words).startswith("<bdi>B</bdi> has 19")
    assert reason_in_words(Reason(Why.AS_WRITTEN, {"text": "42% of it."})) == "42% of it."
