"""The coach on all 550 six-deck starting hands, against an ordinary page request."""

import tempfile
from functools import partial
from itertools import combinations_with_replacement, product
from pathlib import Path
from statistics import median

import psutil
from in_process import Game, make_app, seconds

from hotseat_blackjack.coach import advise
from hotseat_blackjack.coach.chart import chart_for, first_decision
from hotseat_blackjack.engine import CasinoRules

RANKS = "A23456789T"
REPEATS = 5


def main() -> None:
    hands = product(combinations_with_replacement(RANKS, 2), RANKS)
    views = {
        f"{a}{b} against {up}": first_decision(CasinoRules(), a + "S", b + "D", up + "H")
        for (a, b), up in hands
    }
    views = {name: view for name, view in views.items() if view.moves}
    # No result is ever cached. This first pass builds the lists of possible draws.
    cold = max(seconds(partial(advise, view)) for view in views.values())

    with tempfile.TemporaryDirectory() as folder:
        game, pages, costs = Game(make_app(Path(folder))), [], {}
        for name, view in views.items():
            costs[name] = median(seconds(partial(advise, view)) for _ in range(REPEATS))
            game.move()
            pages += [seconds(partial(game.client.get, "/")) for _ in range(REPEATS)]
    chart = seconds(partial(chart_for, CasinoRules(decks=8)))

    page, worst = median(pages), max(costs, key=costs.__getitem__)
    print(f"{len(views)} of 550 hands have a decision. A page costs {page * 1000:.2f} ms.")
    for label, cost in [
        ("Median", median(costs.values())),
        (f"Worst ({worst})", costs[worst]),
        ("Worst on first use", cold),
        ("A new chart", chart),
    ]:
        print(f"{label}: {cost * 1000:.2f} ms, {cost / page:.1f} pages")
    print(f"Memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
