"""Casino advice: each move's net gain per unit of the hand's bet."""

import numpy as np

from ..engine.cards import ACE, POINTS, TEN
from ..engine.casino import CasinoView
from ..engine.casino.chips import CHIP
from ..engine.casino.payouts import INSURANCE_PAYS, BetHand
from ..engine.events import Move
from ..engine.hands import TWENTY_ONE
from ..engine.round import Place
from .advice import OTHER_HANDS_ERROR, RESPLIT_ERROR, Advice
from .draws import CARD_POINTS, DEALER_TOTALS
from .dry_shoe import could_run_dry, pooled, search_for
from .search import NOW, Position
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

    up_card, shoe = view.round.dealer.hard_total, view.shoe
    position = Position(
        hand.hard_total,
        hand.has_ace,
        up_card,
        shoe.unseen,
        view.rules.hits_soft_17,
        has_peeked=view.has_hole_card,
    )
    search = search_for(position, shoe)
    stay, hit, hit_once = (float(values[NOW]) for values in search.values(PAYOFFS, -1.0))
    values = {Move.HIT: hit, Move.STAY: stay, Move.DOUBLE: 2 * hit_once, Move.SURRENDER: -0.5}

    is_unsure = _others_may_empty_the_shoe(view)
    approximate = {m for m in view.moves if m is not Move.SURRENDER} if is_unsure else set()
    is_short = could_run_dry(shoe.unseen, up_card, _could_become(view, turn))
    if Move.SPLIT in view.moves:
        terms = _split_terms(view, turn)
        one_card = position._replace(
            hard_total=POINTS[hand.cards[0]],
            unseen=pooled(shoe) if is_short else shoe.unseen,
            one_card_only=hand.has_ace,
        )
        values[Move.SPLIT] = split_value(one_card, terms, PAYOFFS)
        if is_short or not terms.is_exact:
            approximate.add(Move.SPLIT)

    return Advice(
        turn.seat,
        turn.hand,
        values={move: values[move] for move in view.moves},
        approximate=frozenset(approximate),
        stake=hand.bet / CHIP,
        error=OTHER_HANDS_ERROR if is_unsure or is_short else RESPLIT_ERROR,
        is_unsure=is_unsure,
        bust_chance=search.bust_chance,
        dealer_odds=tuple(search.dealer_odds.tolist()),
    )


def _insurance_advice(view: CasinoView, turn: Place, hand: BetHand) -> Advice:
    is_unsure = view.shoe.ran_dry or (not view.has_hole_card and _may_empty(view))
    cards = pooled(view.shoe) if is_unsure else view.shoe.unseen
    ten_below = cards[TEN - 1] / sum(cards)
    side_bet = hand.insurance_price / hand.bet
    insure = side_bet * (INSURANCE_PAYS * ten_below - (1 - ten_below))
    return Advice(
        turn.seat,
        turn.hand,
        values={Move.INSURE: insure, Move.DECLINE: 0.0},
        approximate=frozenset([Move.INSURE] if is_unsure else []),
        stake=hand.bet / CHIP,
        error=OTHER_HANDS_ERROR,
        is_unsure=is_unsure,
        ten_chance=ten_below,
        is_even_money=view.offers_even_money,
    )


def _others_may_empty_the_shoe(view: CasinoView) -> bool:
    is_alone = sum(hand.is_open for _, hand in view.round.hands()) == 1
    return view.shoe.ran_dry or (not is_alone and _may_empty(view))


def _may_empty(view: CasinoView) -> bool:
    places = [place for place, hand in view.round.hands() if hand.is_open]
    totals = [total for place in places for total in _could_become(view, place)]
    return could_run_dry(view.shoe.unseen, view.round.dealer.hard_total, totals)


def _split_terms(view: CasinoView, place: Place) -> SplitTerms:
    hand = view.round.hand_at(place)
    spare_bets = view.players[place.seat].purse.chips // hand.bet - 1
    if POINTS[hand.cards[0]] == ACE:
        return SplitTerms(most_hands=2, doubles=(False,) * TEN, spare_bets=spare_bets)
    other_hands = len(view.round.seats[place.seat]) - 1
    most_hands = min(view.rules.max_hands - other_hands, 2 + spare_bets)
    rules, first = view.rules, POINTS[hand.cards[0]]
    doubles = tuple(
        rules.double_after_split and rules.allows_doubling(first + second, second == ACE)
        for second in CARD_POINTS
    )
    return SplitTerms(most_hands, doubles, spare_bets)


def _could_become(view: CasinoView, place: Place) -> list[int]:
    """Return the hard totals of this hand's parts if it is split as often as it can be."""
    hand = view.round.hand_at(place)
    points = [POINTS[card] for card in hand.cards]
    most_hands = _split_terms(view, place).most_hands
    if len(points) > 2 or points[0] != points[-1] or most_hands < 2:
        return [hand.hard_total]
    return points + [0] * (most_hands - len(points))
