"""The contract: what must hold at every step of any game, under every rule set."""

import math
import random
import re
from collections import Counter
from contextlib import suppress

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict, replace

from helpers.scale import scaled
from helpers.tables import NAMES, deal_next, key, with_other_hidden_cards
from hotseat_blackjack.check import check_shoe
from hotseat_blackjack.coach import advise
from hotseat_blackjack.coach.advice import CoachMode
from hotseat_blackjack.engine import (
    CasinoRules,
    CasinoTable,
    ClassicRules,
    ClassicTable,
    IllegalMoveError,
    Move,
)
from hotseat_blackjack.engine.cards import DECK
from hotseat_blackjack.engine.shoe import cards_numbered
from hotseat_blackjack.game.game import TABLE_TYPES, Game
from hotseat_blackjack.game.participant import Participant
from hotseat_blackjack.game.records import RoundRecord, shoe_record
from hotseat_blackjack.game.state import BrowserState
from hotseat_blackjack.store.format import Contents, decode, encode
from hotseat_blackjack.store.migrations.origin import Origin
from hotseat_blackjack.web.browser import browser
from hotseat_blackjack.web.history.entries import round_entry, rules_entry
from hotseat_blackjack.web.table.rendering import render_table

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=scaled(15, 60),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SEATS = st.integers(1, 5)
SEEDS = st.integers(0, 2**32)
SHOES = {"decks": st.sampled_from([1, 1, 2, 8]), "penetration": st.sampled_from([0, 50, 90, 90])}
CLASSIC_RULES = st.builds(ClassicRules, **SHOES, twenty_one=st.sampled_from(["wins", "stays"]))
CLASSIC = st.tuples(st.just(ClassicTable), CLASSIC_RULES, SEATS, SEEDS)
CASINO_RULES = st.builds(
    CasinoRules,
    **SHOES,
    hits_soft_17=st.booleans(),
    payout=st.sampled_from(["3:2", "6:5"]),
    double_after_split=st.booleans(),
    surrender=st.booleans(),
    hole_card=st.booleans(),
    catch_up=st.booleans(),
    double=st.sampled_from(["any", "9-11"]),
    max_hands=st.integers(2, 4),
)
CASINO = st.tuples(st.just(CasinoTable), CASINO_RULES, SEATS, SEEDS).filter(
    lambda game: game[1].decks > 1 or game[2] <= 2
)
BY_RULE_SET = {"classic": CLASSIC, "casino": CASINO}
# A rule set that is offered but has no entry above fails here.
GAMES = st.one_of(BY_RULE_SET[name] for name in TABLE_TYPES)
DRY_CLASSIC = (ClassicTable, ClassicRules(penetration=90), 5, 1)
DRY_21_STAYS = (ClassicTable, ClassicRules(penetration=90, twenty_one="stays"), 5, 1)
DRY_CASINO = (CasinoTable, CasinoRules(decks=2, penetration=90), 5, 1)
MORE_MOVES_THAN_A_ROUND_CAN_HAVE = 300


def steps(game, rounds=12):
    """Every table of a game in which the players move at random, but love to split."""
    kind, rules, seats, seed = game
    chance = random.Random(seed)
    table = kind.start(NAMES[:seats], rules, key(seed))
    for number in range(1, rounds):
        for _ in range(MORE_MOVES_THAN_A_ROUND_CAN_HAVE):
            yield table
            if not (moves := table.legal_moves()):
                break
            table = table.play("split" if "split" in moves else chance.choice(moves))
        assert table.round.over
        table = deal_next(table, seed + number)


def test_the_examples_do_run_dry():
    for game in (DRY_CLASSIC, DRY_21_STAYS, DRY_CASINO):
        assert any(table.shoe.ran_dry for table in steps(game))


@given(GAMES)
@example(DRY_CLASSIC)
@example(DRY_21_STAYS)
@example(DRY_CASINO)
def test_no_card_is_lost_or_doubled(game):
    for table in steps(game):
        shoe, round = table.shoe, table.round
        on_table = [card for _, hand in round.hands() for card in hand.cards]
        on_table += [*round.dealer.cards, *filter(None, [table.hole_card])]
        discards = () if shoe.ran_dry else shoe.order[: shoe.discards]
        elsewhere = cards_numbered(shoe.order[shoe.dealt :] + discards)
        assert Counter(on_table) + Counter(elsewhere) == Counter(DECK * shoe.decks)
        assert sum(table.view().shoe.unseen) == shoe.remaining + bool(table.hole_card)


@given(GAMES)
def test_offered_moves_are_the_accepted_ones(game):
    for table in steps(game, rounds=scaled(1, 5)):
        accepted = []
        for move in Move:
            with suppress(IllegalMoveError):
                table.play(move)
                accepted.append(move)
        assert tuple(accepted) == table.view().moves


@given(CASINO)
@example(DRY_CASINO)
def test_chips_are_conserved_to_the_hundredth(game):
    house = 0
    for table in steps(game):
        hands = [hand for _, hand in table.round.hands()]
        if table.round.over:
            house -= sum(getattr(event, "net", 0) for event in table.round.events)
        at_stake = 0 if table.round.over else sum(hand.stake for hand in hands)
        bought = sum(100_000 * (1 + purse.rebuys) for purse in table.purses)
        assert sum(purse.chips for purse in table.purses) + at_stake + house == bought
        assert min(purse.chips for purse in table.purses) >= 0


@given(GAMES)
def test_a_stored_table_comes_back_equal(game):
    for table in steps(game, rounds=scaled(1, 5)):
        contents = Contents(BrowserState(Game(table)))
        assert decode(encode(contents), Origin("contents")) == contents


@given(GAMES)
def test_the_view_agrees_with_the_table_and_a_round_ends_with_every_outcome(game):
    for table in steps(game, rounds=scaled(1, 5)):
        view, round = table.view(), table.round
        assert (view.names, view.moves) == (table.names, table.legal_moves())
        assert view.has_hole_card == (table.hole_card is not None)
        assert [player.id for player in view.players] == list(round.players)
        assert round.over == (round.turn is None) == (not view.moves)
        assert all((hand.outcome is not None) == round.over for _, hand in round.hands())
        assert not (round.over and view.has_hole_card)


@settings(max_examples=scaled(4, 12))
@given(game=GAMES)
@example(game=DRY_CLASSIC)
@example(game=DRY_21_STAYS)
@example(game=DRY_CASINO)
def test_hidden_cards_change_neither_the_page_nor_its_advice(make_app, game):
    def page(shown):
        browser.place = Participant(BrowserState(), shown)
        return re.sub("[0-9a-f]{64}", "fingerprint", render_table())

    with make_app().test_request_context():
        for table in steps(game, rounds=scaled(1, 5)):
            shown = Game(table, coach=CoachMode.BEFORE)
            other = with_other_hidden_cards(table, random.Random(0))
            assert page(replace(shown, table=other)) == page(shown)


@settings(max_examples=scaled(5, 15))
@given(GAMES)
@example(DRY_CLASSIC)
@example(DRY_21_STAYS)
@example(DRY_CASINO)
def test_the_coach_always_has_sound_odds_for_every_legal_move(game):
    for table in steps(game):
        if table.round.turn:
            advice = advise(table.view())
            assert tuple(advice.values) == table.legal_moves()
            assert all(abs(value) <= 8 for value in advice.values.values())
            assert not advice.dealer_odds or math.isclose(sum(advice.dealer_odds), 1)


@given(GAMES)
@example(DRY_CLASSIC)
@example(DRY_21_STAYS)
@example(DRY_CASINO)
def test_every_honest_shoe_passes_the_shuffle_check(game):
    rounds = []
    for table in steps(game):
        if table.round.over and table.round.number:
            rounds.append(round_entry(RoundRecord(table.round, table.shoe.number), table))
        if table.shoe_is_finished:
            assert check_shoe(asdict(shoe_record(table)), rounds, rules_entry(table)).problems == []
            rounds = []
