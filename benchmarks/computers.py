"""The CPU of a person's move with four computer players, against one at a plain table."""

import tempfile
import time
from pathlib import Path
from statistics import fmean, quantiles

from in_process import Game, make_app, next_form

MOVES = 300


def cost_of_a_move(game: Game) -> float:
    """Return the CPU seconds of the next Hit or Stay. Deals and insurance are played past."""
    while next_form(game.page)[0] not in ("/hit", "/stay"):
        game.move()
    started = time.process_time()
    game.move()
    return time.process_time() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = make_app(Path(folder))
        games = {name: Game(app) for name in ("plain", "classic", "casino")}
        for rules in ("classic", "casino"):
            games[rules].start_another(rules=rules, seats="5", computers="4")
        costs: dict[str, list[float]] = {name: [] for name in games}
        for _ in range(MOVES):
            for name, game in games.items():
                costs[name].append(cost_of_a_move(game))

    plain = fmean(costs.pop("plain"))
    print(f"A plain move costs {plain * 1000:.1f} ms. With four computers, as a multiple of that:")
    for rules, each in costs.items():
        slow = quantiles(each, n=20)[-1]
        print(f"{rules}: mean {fmean(each) / plain:.1f}, 95th percentile {slow / plain:.1f}")


if __name__ == "__main__":
    main()
