"""Flat chart play against the computed house edge, and a Hi-Lo spread of bets on the same shoes."""

import math
from functools import partial
from multiprocessing import Pool
from statistics import fmean, stdev

import click

from hotseat_blackjack.coach import by_the_chart, true_count
from hotseat_blackjack.coach.edge import house_edge
from hotseat_blackjack.engine import CasinoRules
from hotseat_blackjack.engine.casino import CasinoView
from hotseat_blackjack.simulation import Result, simulate

RULES = CasinoRules()
# Rounds of one shoe are not independent, but seeds are, so the error bars come from the seeds.
SEEDS = 200


def one_to_twelve(view: CasinoView) -> int:
    """Three units for each whole point of the true count."""
    return min(max(3 * math.floor(true_count(view)), 1), 12)


def both_ways(rounds: int, seed: int) -> tuple[Result, Result]:
    """The moves do not depend on the bet, so both get the very same cards."""
    play = partial(simulate, by_the_chart, RULES, rounds, seed)
    return play(), play(bet=one_to_twelve)


def report(name: str, means: list[float]) -> None:
    mean, margin = 100 * fmean(means), 100 * 1.96 * stdev(means) / math.sqrt(len(means))
    print(f"{name}: {mean:+.2f}, 95% interval {mean - margin:+.2f} to {mean + margin:+.2f}")


@click.command(help=__doc__)
@click.option("--rounds", default=600_000, type=click.IntRange(SEEDS), help="For each way to bet.")
@click.option("--seed", default=0)
@click.option("--cores", type=click.IntRange(1), help="All, unless given.")
def main(rounds: int, seed: int, cores: int | None) -> None:
    seeds = range(seed * SEEDS, (seed + 1) * SEEDS)
    with Pool(cores) as pool:
        pairs = pool.map(partial(both_ways, rounds // SEEDS), seeds, chunksize=1)
    print(f"Units gained in 100 rounds, over {sum(flat.rounds for flat, _ in pairs):,} rounds")
    print(f"Computed: {-100 * house_edge(RULES):+.2f}")
    report("Flat", [flat.mean for flat, _ in pairs])
    report("1 to 12", [spread.mean for _, spread in pairs])
    report("1 to 12 less flat, paired", [spread.mean - flat.mean for flat, spread in pairs])
    print(f"The mean bet of 1 to 12: {fmean(spread.mean_bet for _, spread in pairs):.2f}")


if __name__ == "__main__":
    main()
