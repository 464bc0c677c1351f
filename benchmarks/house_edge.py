"""Plays the casino engine by the basic-strategy chart, and prints the house edge.

Six decks, dealer stays on soft 17, double after split, resplit to four, no surrender, and a
shuffle every round.
"""

import hashlib
import math
import time
from multiprocessing import Pool

import click
from tqdm import tqdm

from hotseat_blackjack.engine import CasinoRules, CasinoTable, Hand, Move
from hotseat_blackjack.engine.casino.chips import CHIP

RULES = CasinoRules(penetration=0, surrender=False)
# Few enough that bets of one chip cannot empty a purse.
ROUNDS_PER_TABLE = 1000

# A column for each up-card: A 2 3 4 5 6 7 8 9 10. D doubles or hits; d doubles or stays.
HARD = {
    9: "HHDDDDHHHH",
    10: "HDDDDDDDDH",
    11: "HDDDDDDDDD",
    12: "HHHSSSHHHH",
    **dict.fromkeys(range(13, 17), "HSSSSSHHHH"),
}
SOFT = {
    **dict.fromkeys((13, 14), "HHHHDDHHHH"),
    **dict.fromkeys((15, 16), "HHHDDDHHHH"),
    17: "HHDDDDHHHH",
    18: "HSddddSSHH",
}
PAIRS = {
    **dict.fromkeys((1, 8), "PPPPPPPPPP"),
    **dict.fromkeys((2, 3, 7), "-PPPPPP---"),
    4: "----PP----",
    6: "-PPPPP----",
    9: "-PPPPP-PP-",
}


def by_the_chart(hand: Hand, up_card: int, legal: tuple[Move, ...]) -> Move:
    if Move.DECLINE in legal:
        return Move.DECLINE
    column = up_card - 1
    if Move.SPLIT in legal and PAIRS.get(hand.hard_total // 2, "-" * 10)[column] == "P":
        return Move.SPLIT
    otherwise = "S" if hand.total >= 17 else "H"
    letter = (SOFT if hand.is_soft else HARD).get(hand.total, otherwise * 10)[column]
    if letter in "Dd" and Move.DOUBLE in legal:
        return Move.DOUBLE
    return Move.HIT if letter in "HD" else Move.STAY


def play_table(seed: str) -> tuple[float, float]:
    """The sum of the rounds' results, and of their squares."""
    keys = (hashlib.sha256(f"{seed}:{n}".encode()).digest() for n in range(ROUNDS_PER_TABLE + 1))
    table = CasinoTable.start(["Ada"], RULES, next(keys))
    total = squares = 0.0
    for key in keys:
        table = table.deal(key, [1])
        while hand := table.round.active_hand:
            up_card = table.round.dealer.hard_total
            table = table.play(by_the_chart(hand, up_card, table.legal_moves()))
        net = sum(hand.net for hand in table.round.seats[0]) / CHIP
        total, squares = total + net, squares + net * net
    return total, squares


@click.command(help=__doc__)
@click.option("--rounds", default=2_000_000, type=click.IntRange(ROUNDS_PER_TABLE))
@click.option("--seed", default=1)
def main(rounds: int, seed: int) -> None:
    seeds = [f"{seed}:{table}" for table in range(rounds // ROUNDS_PER_TABLE)]
    rounds, started = len(seeds) * ROUNDS_PER_TABLE, time.perf_counter()
    with Pool() as pool:
        played = pool.imap_unordered(play_table, seeds)
        sums = list(tqdm(played, total=len(seeds), unit=" rounds", unit_scale=ROUNDS_PER_TABLE))
    mean, mean_square = (sum(column) / rounds for column in zip(*sums, strict=True))
    margin = 1.96 * math.sqrt((mean_square - mean**2) / rounds)
    print(f"{rounds:,} rounds, {rounds / (time.perf_counter() - started):,.0f} a second")
    print(f"House edge {-mean:.3%}, 95% interval {-mean - margin:.3%} to {-mean + margin:.3%}")


if __name__ == "__main__":
    main()
