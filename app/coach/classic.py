"""Classic advice: each move's expected share of the win.

The hand's own draws and the dealer's are searched exactly. Players still to act are not: their
draws are given the chances that the unseen cards have now, which makes each a small table.
"""

import numpy as np

from ..engine.cards import ACE, TEN
from ..engine.classic import ClassicView
from ..engine.events import Move
from ..engine.hands import TWENTY_ONE, Hand, best_total
from ..engine.names import SEATS
from ..engine.round import Place
from .advice import EQUAL_WITHIN, OTHER_HANDS_ERROR, Advice
from .draws import DEALER_TOTALS, Floats
from .dry_shoe import could_run_dry, pooled, search_for
from .search import NOW, HandSearch, Position

# A "lead" array is indexed by the best total that a player has stayed on, by how many players
# hold it (from one), and by the dealer's ending. It gives the share that each of them ends with.
_TOTAL = np.arange(TWENTY_ONE + 1)[:, np.newaxis]
_HOLDERS = np.array(SEATS)
_ONE_MORE_HOLDER = np.minimum(_HOLDERS, len(_HOLDERS) - 1)
# Three figures sum up a rival's play against a lead: the share they expect, the chance that they
# end bust or below it, and the chance that they equal it.
_SHARE, _DROPS_OUT, _JOINS = range(3)


def advise(view: ClassicView, turn: Place) -> Advice:
    hands = [hand for _, hand in view.round.hands()]
    hand = hands.pop(turn.seat)
    done = [other for other in hands if not other.is_open]
    later = [other for other in hands if other.is_open]
    up_card, shoe, rules = view.round.dealer.hard_total, view.shoe, view.rules
    position = Position(
        hand.hard_total,
        hand.has_ace,
        up_card,
        shoe.unseen,
        rules.hits_soft_17,
        has_blackjacks=rules.ends_on_21,
    )
    search = search_for(position, shoe)
    to_play = [each.hard_total for each in (hand, *later)]
    is_unsure = shoe.ran_dry or (bool(later) and could_run_dry(shoe.unseen, up_card, to_play))

    lead = _lead_against_the_dealer()
    for_rivals = HandSearch(position._replace(unseen=pooled(shoe))) if is_unsure else search
    for rival in reversed(later):
        lead = _lead_before(
            rival, lead, for_rivals.next_card_odds, for_rivals.dealer_odds, rules.ends_on_21
        )
    values = search.values(_payoffs(done, lead, rules.ends_on_21), bust_payoff=0.0)

    return Advice(
        turn.seat,
        turn.hand,
        values={Move.HIT: float(values.hit[NOW]), Move.STAY: max(0.0, float(values.stay[NOW]))},
        approximate=frozenset(view.moves if later or is_unsure else ()),
        error=OTHER_HANDS_ERROR,
        is_unsure=is_unsure,
        bust_chance=search.bust_chance,
        dealer_odds=tuple(search.dealer_odds.tolist()),
    )


def _lead_against_the_dealer() -> Floats:
    """Return the lead once every player has acted."""
    total, holders = _TOTAL[..., np.newaxis], _HOLDERS[:, np.newaxis]
    dealer = np.array([*DEALER_TOTALS, -1])  # a bust is below every total
    lead: Floats = (total > dealer) / holders + (total == dealer) / (holders + 1)
    return lead


def _lead_before(
    rival: Hand, lead: Floats, card_odds: Floats, dealer_odds: Floats, ends_on_21: bool
) -> Floats:
    """Return the lead before `rival` plays for their own share, given the lead after they have."""
    staying = _staying(lead @ dealer_odds, ends_on_21)
    # What best play leads to, by whether the rival holds an ace and by their hard total.
    best = np.zeros((2, TWENTY_ONE + TEN, *staying.shape[1:]))
    best[:, TWENTY_ONE + 1 :, _DROPS_OUT] = 1
    best[:, TWENTY_ONE] = staying[TWENTY_ONE]
    for hard in range(TWENTY_ONE - 1, rival.hard_total - 1, -1):
        after_no_ace = np.einsum("c,ac...->a...", card_odds[1:], best[:, hard + 2 : hard + TEN + 1])
        hit = card_odds[0] * best[1, hard + ACE] + after_no_ace
        totals = np.array([hard, best_total(hard, has_ace=True)])
        stay = staying[totals]
        stays = stay[:, _SHARE] >= hit[:, _SHARE] - EQUAL_WITHIN
        stays[totals == TWENTY_ONE] = True
        best[:, hard] = np.where(stays[:, np.newaxis], stay, hit)

    ending = best[int(rival.has_ace), rival.hard_total, ..., np.newaxis]
    before: Floats = ending[_DROPS_OUT] * lead + ending[_JOINS] * lead[:, _ONE_MORE_HOLDER]
    return before


def _staying(share: Floats, ends_on_21: bool) -> Floats:
    """Return a rival's three figures for each total stayed on, against each lead."""
    total = _TOTAL[..., np.newaxis]
    ahead, level, behind = total > _TOTAL, total == _TOTAL, total < _TOTAL
    own = ahead * share[total, 0] + level * share[:, _ONE_MORE_HOLDER]
    staying: Floats = np.stack(np.broadcast_arrays(own, behind, level), axis=1)
    if ends_on_21:
        staying[TWENTY_ONE] = 0
        staying[TWENTY_ONE, _SHARE] = 1
    return staying


def _payoffs(done: list[Hand], lead: Floats, ends_on_21: bool) -> Floats:
    """Return the share for staying on each total, against each of the dealer's endings."""
    standing = [hand.total for hand in done if not hand.is_bust]
    top = max(standing, default=0)
    payoffs = lead[:, 0].copy()
    payoffs[:top] = 0
    payoffs[top] = lead[top, standing.count(top)]
    if ends_on_21:
        payoffs[TWENTY_ONE] = 1
    return payoffs
