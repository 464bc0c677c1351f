"""Rounds a second of `simulate` in CPU time, taking turns with another commit's in one process."""

import importlib
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from hotseat_blackjack.engine.view import AnyView
from hotseat_blackjack.simulation import Result

PROJECT = Path(__file__).parent.parent
Play = Callable[[int, int], Result]


def like_the_dealer(view: AnyView) -> str:
    return "hit" if (hand := view.round.active_hand) and hand.total < 17 else "stay"


def cases(package: str) -> dict[str, Play]:
    """Each case's name, and a function of the rounds and the seed that plays it."""
    engine = importlib.import_module(f"{package}.engine")
    simulate = importlib.import_module(f"{package}.simulation").simulate
    charts = importlib.import_module(f"{package}.coach.chart")
    chart = getattr(charts, "chart_move", None) or charts.by_the_chart  # its name in older commits
    return {
        "Casino, hitting to 17": partial(simulate, like_the_dealer, engine.CasinoRules()),
        "Casino, by the chart": partial(simulate, chart, engine.CasinoRules()),
        "Casino, a shuffle every round": partial(
            simulate, like_the_dealer, engine.CasinoRules(penetration=0)
        ),
        "Classic, hitting to 17": partial(simulate, like_the_dealer, engine.ClassicRules()),
    }


def timed(play: Play, rounds: int, seed: int) -> tuple[float, float]:
    """Rounds a second, and the mean."""
    began = time.process_time()
    result = play(rounds, seed)
    return rounds / (time.process_time() - began), result.mean


@click.command(help=__doc__)
@click.option("--against", default="338d0c9", help="The other commit.")
@click.option("--rounds", default=500, help="In each turn.")
@click.option("--turns", default=9)
def main(against: str, rounds: int, turns: int) -> None:
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(
            ["git", "archive", "--prefix=other/", f"{against}:app"], cwd=PROJECT
        )
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        sys.path.append(folder)
        ours, theirs = cases("hotseat_blackjack"), cases("other")
        for name in ours:
            sides = (ours[name], theirs[name])
            for play in sides:
                play(rounds, 0)  # Works out the chart's cells that these rounds need.
            runs = [[timed(play, rounds, 0) for play in sides] for _ in range(turns)]
            (_, mean), (_, other_mean) = runs[0]
            print(
                f"{name}: {median(new for (new, _), _ in runs):,.0f} a second, against "
                f"{median(old for _, (old, _) in runs):,.0f}; "
                f"{median(new / old for (new, _), (old, _) in runs):.2f} times as fast, "
                f"with {'the same' if mean == other_mean else 'ANOTHER'} result"
            )


if __name__ == "__main__":
    main()
