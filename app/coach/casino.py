"""Casino advice: each move's net gain per unit of the hand's bet."""

import numpy as np

from ..engine.cards import ACE, POINTS, TEN
from ..engine.casino import CasinoView
from ..engine.casino.chips import CHIP
from ..engine.casino.payouts import INSURANCE_PAYS, BetHand
from ..engine.events import Move
from ..engine.hands import TWENTY_ONE
from ..engine.round import Place
from .advice import Advice
from .draws import DEALER_TOTALS
from .dry_shoe import could_run_dry, drawable_cards
from .search import NOW, HandSearch, Position
from .splits import SplitTerms, split_value

PAYOFFS = np.array(
    [
        [*(np.sign(total - dealer) for dealer in DEALER_TOTALS), 1.0]
        for total in range(TWENTY_ONE + 1)
    ]
)


def advise(view: CasinoView, turn: Place) -> Advice:
    hand = view.round.hand_at(turn)
    if Move.INSURE in view.moves:
        return _insurance_advice(view, turn, hand)

    up_card = view.round.dealer.hard_total
    cards = drawable_cards(view.shoe, up_card, _could_become(view, turn))
    position = Position(hand.hard_total, hand.has_ace, up_card, cards, view.rules.hits_soft_17)
    search = HandSearch(position)
    stay, hit, hit_once = (float(values[NOW]) for values in search.values(PAYOFFS, -1.0))
    values = {Move.HIT: hit, Move.STAY: stay, Move.DOUBLE: 2 * hit_once, Move.SURRENDER: -0.5}

    approximate = set()
    if Move.SPLIT in view.moves:
        terms = _split_terms(view, turn)
        one_card = position._replace(hard_total=POINTS[hand.cards[0]], one_card_only=hand.has_ace)
        values[Move.SPLIT] = split_value(one_card, terms, PAYOFFS)
        if not terms.is_exact:
            approximate.add(Move.SPLIT)
    to_play = [
        total
        for place, other in view.round.hands()
        if other.is_open
        for total in _could_become(view, place)
    ]
    if view.shoe.ran_dry or could_run_dry(view.shoe.unseen, up_card, to_play):
        approximate.update(move for move in view.moves if move is not Move.SURRENDER)

    return Advice(
        turn.seat,
        turn.hand,
        values={move: values[move] for move in view.moves},
        approximate=frozenset(approximate),
        stake=hand.bet / CHIP,
        bust_chance=search.bust_chance,
        dealer_odds=tuple(search.dealer_odds.tolist()),
    )


def _insurance_advice(view: CasinoView, turn: Place, hand: BetHand) -> Advice:
    ten_below = view.shoe.unseen[TEN - 1] / sum(view.shoe.unseen)
    side_bet = hand.insurance_price / hand.bet
    insure = side_bet * (INSURANCE_PAYS * ten_below - (1 - ten_below))
    return Advice(
        turn.seat,
        turn.hand,
        values={Move.INSURE: insure, Move.DECLINE: 0.0},
        approximate=frozenset([Move.INSURE] if view.shoe.ran_dry else []),
        stake=hand.bet / CHIP,
        is_even_money=view.offers_even_money,
    )


def _split_terms(view: CasinoView, place: Place) -> SplitTerms:
    hand = view.round.hand_at(place)
    spare_bets = view.players[place.seat].purse.chips // hand.bet - 1
    if POINTS[hand.cards[0]] == ACE:
        return SplitTerms(most_hands=2, may_double=False, spare_bets=spare_bets)
    other_hands = len(view.round.seats[place.seat]) - 1
    most_hands = min(view.rules.max_hands - other_hands, 2 + spare_bets)
    return SplitTerms(most_hands, view.rules.double_after_split, spare_bets)


def _could_become(view: CasinoView, place: Place) -> list[int]:
    """The hard totals of the most hands that this one may turn into."""
    hand = view.round.hand_at(place)
    points = [POINTS[card] for card in hand.cards]
    most_hands = _split_terms(view, place).most_hands
    if len(points) > 2 or points[0] != points[-1] or most_hands < 2:
        return [hand.hard_total]
    return points + [0] * (most_hands - len(points))
