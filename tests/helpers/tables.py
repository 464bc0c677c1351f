"""Engine tables over stacked shoes. Cards are given by rank alone; "10" is "T"."""

import hashlib
from collections import Counter

from msgspec.structs import replace

from hotseat_blackjack.engine import CasinoRules, CasinoTable, ClassicRules, ClassicTable, Hand
from hotseat_blackjack.engine.events import Dealt
from hotseat_blackjack.engine.shoe import cards_numbered
from hotseat_blackjack.narration.story import Narrator

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")


def key(seed=0):
    return hashlib.sha256(str(seed).encode()).digest()


def in_deal_order(hands, draws=""):
    """The shoe that deals these two-card hands, the dealer's last, and then `draws`."""
    used = Counter()
    cards = []
    for rank in [hand[0] for hand in hands] + [hand[1] for hand in hands] + list(draws):
        cards.append(rank + "SHDC"[used[rank] % 4])
        used[rank] += 1
    return cards


def classic(*hands, draws="", **options):
    stacked = in_deal_order(hands, draws)
    return ClassicTable.start(NAMES[: len(hands) - 1], ClassicRules(**options), key(), stacked)


def casino(*hands, draws="", bet=10, chips=None, **options):
    seats = len(hands) - 1
    stacked = in_deal_order(hands, draws)
    table = CasinoTable.start(NAMES[:seats], CasinoRules(**options), key(), stacked)
    if chips is not None:
        purse = replace(table.purses[0], chips=chips * 100)
        table = replace(table, people=tuple(replace(p, purse=purse) for p in table.people))
    return table.deal(key(1), [bet] * seats) if bet else table


def played(table, moves):
    for move in moves.split():
        table = table.play(move)
    return table


def deal_next(table, seed):
    if isinstance(table, ClassicTable):
        return table.deal(key(seed))
    for seat, purse in enumerate(table.purses):
        if purse.is_broke:
            table = table.rebuy(seat)
    return table.deal(
        key(seed), [min(purse.highest_bet, 7 * seed % 500 + 1) for purse in table.purses]
    )


def story(table):
    narrator = Narrator(table.names, table.round)
    return " ".join(filter(None, map(narrator.tell, table.round.events)))


def with_other_hidden_cards(table, random):
    """The same table to a player, with another hole card, order of the shoe, and key."""
    shoe, order = table.shoe, list(table.shoe.order)
    hidden = list(range(shoe.dealt, len(order)))
    hole_at = shoe.discards + sum(isinstance(e, Dealt) for e in table.round.events) - 1
    if table.hole_card:
        hidden.append(hole_at)
    while True:
        for place, number in zip(
            hidden, random.sample([order[p] for p in hidden], len(hidden)), strict=True
        ):
            order[place] = number
        hole = table.hole_card and cards_numbered([order[hole_at]])[0]
        if (
            not hole
            or not getattr(table.rules, "ends_on_21", True)
            or "insure" in table.legal_moves()
            or not Hand((table.round.dealer.cards[0], hole)).is_21
        ):
            return replace(
                table, hole_card=hole, shoe=replace(shoe, order=tuple(order), key=key("other"))
            )
