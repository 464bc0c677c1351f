"""The house edge when playing the computed chart, with a shuffle every round."""

import math
from functools import partial
from multiprocessing import Pool
from statistics import fmean

import click

from hotseat_blackjack.coach.chart import chart_move
from hotseat_blackjack.engine import CasinoRules
from hotseat_blackjack.simulation import simulate

PARTS = 2
TABLES = {
    "Default": CasinoRules(penetration=0),
    "European": CasinoRules(penetration=0, hole_card=False, double="9-11", surrender=False),
}


@click.command(help=__doc__)
@click.option("--rounds", default=200_000, help="At each table.")
@click.option("--seed", default=1)
def main(rounds: int, seed: int) -> None:
    with Pool(PARTS) as pool:
        for name, rules in TABLES.items():
            play = partial(simulate, chart_move, rules, rounds // PARTS)
            parts = pool.map(play, range(seed * PARTS, (seed + 1) * PARTS))
            edge = -fmean(part.mean for part in parts)
            margin = 1.96 * math.hypot(*(part.standard_error for part in parts)) / PARTS
            print(f"{name}: {edge:.2%}, 95% interval {edge - margin:.2%} to {edge + margin:.2%}")


if __name__ == "__main__":
    main()
