"""What the table shows when a match is over."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine.casino.chips import BUY_IN, CasinoPlayer
from ...engine.names import as_read
from ...engine.players import Player, at_the_top
from ...game.bests import Bests, bests_at
from ...game.game import AnyTable, Game
from ...narration.headlines import match_result
from ...narration.language import N_, _, listed
from ...narration.names import shown_name
from ..standings import Chart
from .call_outs import SHORTEST_STREAK


class Record(NamedTuple):
    holders: list[Player]
    figure: int


def personal_bests(table: AnyTable, earlier: Mapping[str, Bests]) -> list[str]:
    """Return a sentence for each kind of record that this match has broken.

    A person's first match is called out only if they play alone.
    """
    is_alone = sum(not person.is_computer for person in table.people) == 1
    finishes, streaks = [], []
    for now in bests_at(table):
        before = earlier.get(as_read(now.name), Bests(now.name) if is_alone else now)
        if any(chips > before.finishes.get(n, BUY_IN) for n, chips in now.finishes.items()):
            finishes.append(shown_name(now.name))
        elif now.longest_streak > max(before.longest_streak, SHORTEST_STREAK - 1):
            streaks.append(shown_name(now.name))
    said = {
        N_("A personal best for %(name)s: the highest finish yet!"): finishes,
        N_("A personal best for %(name)s: the longest streak yet!"): streaks,
    }
    return [_(message, name=listed(names)) for message, names in said.items() if names]


class Finale:
    def __init__(self, game: Game, chart: Chart, earlier: Mapping[str, Bests]) -> None:
        table = game.table
        self.headline = match_result(table)
        self.personal_bests = personal_bests(table, earlier)
        self.winners = table.match_winners
        self.crowns = not (table.house_took_everything or table.is_unopposed)
        self.a_player_won = self.crowns and any(
            not (winner.is_dealer or winner.is_computer) for winner in self.winners
        )
        self.ended_early = table.match_ended_early
        played = (each for each in table.everyone if each.has_played or each in self.winners)
        self.people = sorted(played, key=lambda each: (each not in self.winners, -each.standing))
        self.away = table.away
        self.chart = chart
        here = {player.entrant for player in self.people}
        counted = (each for each in table.entrants if each.number in here or each.matches_won)
        self.tally = [] if table.is_unopposed else sorted(counted, key=lambda e: -e.matches_won)
        self.best_players = table.best_players
        scores = ((person, game.coach_scores.get(person.id)) for person in table.people)
        self.right_moves = [(person.name, score.share) for person, score in scores if score]
        self.longest_streak = self._record({p.id: p.score.longest_streak for p in self.people}, 2)
        purses = {p.id: p.purse for p in self.people if isinstance(p, CasinoPlayer)}
        self.biggest_win = self._record({id: purse.biggest_win for id, purse in purses.items()}, 1)

    def _record(self, figures: dict[int, int], least: int) -> Record | None:
        """Return who has the highest of `figures` (by id), unless it is below `least`."""
        best, holders = max(figures.values(), default=0), at_the_top(figures)
        return Record([p for p in self.people if p.id in holders], best) if best >= least else None
