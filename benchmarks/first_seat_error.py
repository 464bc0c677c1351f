"""How far the coach's estimate for the first of two classic seats is from an exact search.

Usage: python benchmarks/first_seat_error.py tests/fixtures/odds/classic_two_seats.csv wins|stays
"""

import csv
import sys
from functools import cache
from pathlib import Path

import numpy as np

from hotseat_blackjack.coach import advise, dealer
from hotseat_blackjack.coach.advice import EQUAL_WITHIN
from hotseat_blackjack.coach.draws import Floats, Ints, player_draws
from hotseat_blackjack.engine import ClassicRules, ClassicTable, Move, new_key
from hotseat_blackjack.engine.classic import ClassicView

BUST = 0
ENDINGS = np.array([17, 18, 19, 20, 21, BUST])


@cache
def shares(own: int, other: int, ends_on_21: bool) -> Floats:
    """Against each of the dealer's endings."""
    if own == BUST or own < other:
        return np.zeros(len(ENDINGS))
    if own == 21 and ends_on_21:
        return np.ones(len(ENDINGS))
    share: Floats = (own >= ENDINGS) / (1 + (own == other) + (own == ENDINGS))
    return share


def exact_values(view: ClassicView) -> dict[Move, float]:
    first, second = (player_draws(h.hard_total, h.has_ace, False) for _, h in view.round.hands())
    up_card, ends_on_21 = view.round.dealer.hard_total, view.rules.ends_on_21

    def endings_and_cards(shoes: Ints) -> tuple[Floats, Floats]:
        endings = dealer.final_totals(shoes, up_card, hits_soft_17=False)
        if not ends_on_21:
            endings[:, dealer.ENDS_ON_21] += 1 - dealer.no_blackjack(shoes, up_card)
        return endings, shoes / shoes.sum(axis=1, keepdims=True)

    def staying(total: int, shoe: Ints) -> float:
        """The first seat's share once the second has played for its own."""
        endings, cards = endings_and_cards(np.maximum(shoe - second.sets, 0))
        alone = np.append(endings @ shares(total, BUST, ends_on_21), 0)
        if total == 21 and ends_on_21:
            return float(alone[0])
        theirs, ours = (
            np.append(np.vecdot(endings, [shares(*pair, ends_on_21) for pair in pairs]), 0)
            for pairs in ([(t, total) for t in second.totals], [(total, t) for t in second.totals])
        )
        for level in reversed(second.levels):
            after, odds = second.after[level], cards[level]
            their_hit = np.vecdot(odds, theirs[after])
            # An unseen card changes no odds, so the busts have what the other cards leave.
            our_hit = alone[level] + np.vecdot(odds, ours[after] - alone[after])
            hits = (their_hit > theirs[level] + EQUAL_WITHIN) & (second.totals[level] < 21)
            theirs[level] = np.where(hits, their_hit, theirs[level])
            ours[level] = np.where(hits, our_hit, ours[level])
        return float(ours[0])

    shoes = np.maximum(np.array(view.shoe.unseen) - first.sets, 0)
    endings, cards = endings_and_cards(shoes)
    best = np.zeros(len(shoes) + 1)
    for row in reversed(range(len(shoes))):
        stay, hit = staying(first.totals[row], shoes[row]), cards[row] @ best[first.after[row]]
        best[row] = stay if first.totals[row] == 21 else max(stay, hit)
    return {Move.STAY: stay / endings[0].sum(), Move.HIT: hit / endings[0].sum()}


def main(path: str, twenty_one: str) -> None:
    errors, from_the_file = [], []
    for row in csv.DictReader(Path(path).read_text().splitlines()):
        first, second = row["first"], row["second"]
        ranks = [first[0], second[0], row["upcard"], first[1], second[1], "7"]
        cards = [rank + "SHDC"[ranks[:n].count(rank) % 4] for n, rank in enumerate(ranks)]
        rules = ClassicRules(decks=int(row["decks"]), twenty_one=twenty_one)
        view = ClassicTable.start(["A", "B"], rules, new_key(), cards).view()
        exact, estimate = exact_values(view), advise(view).values
        errors.append(max(abs(estimate[move] - exact[move]) for move in exact))
        from_the_file += [abs(float(row[f"first_{move}"]) - exact[move]) for move in exact]
    print(f"{len(errors)} positions: worst error {max(errors):.4f}, mean {np.mean(errors):.4f}")
    if twenty_one == "wins":
        print(f"This search is within {max(from_the_file):.0e} of the file's values")


if __name__ == "__main__":
    main(*sys.argv[1:])
