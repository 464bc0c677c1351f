"""Rounds a second of `simulate`, in CPU time."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import click

from hotseat_blackjack.coach.chart import by_the_chart
from hotseat_blackjack.engine import CasinoRules, ClassicRules
from hotseat_blackjack.engine.view import AnyView
from hotseat_blackjack.simulation import Result, simulate

Play = Callable[[int, int], Result]


def like_the_dealer(view: AnyView) -> str:
    return "hit" if (hand := view.round.active_hand) and hand.total < 17 else "stay"


CASES: dict[str, Play] = {
    "Casino, hitting to 17": partial(simulate, like_the_dealer, CasinoRules()),
    "Casino, by the chart": partial(simulate, by_the_chart, CasinoRules()),
    "Casino, a shuffle every round": partial(simulate, like_the_dealer, CasinoRules(penetration=0)),
    "Classic, hitting to 17": partial(simulate, like_the_dealer, ClassicRules()),
}


def rounds_a_second(play: Play, rounds: int) -> float:
    began = time.process_time()
    play(rounds, 0)
    return rounds / (time.process_time() - began)


@click.command(help=__doc__)
@click.option("--rounds", default=500, help="In each turn.")
@click.option("--turns", default=9)
def main(rounds: int, turns: int) -> None:
    for name, play in CASES.items():
        play(rounds, 0)  # Works out the chart's cells that these rounds need.
        print(
            f"{name}: {median(rounds_a_second(play, rounds) for _ in range(turns)):,.0f} a second"
        )


if __name__ == "__main__":
    main()
