"""What the table shows when a match is over."""

from typing import NamedTuple

from ...engine.casino.chips import CasinoPlayer
from ...engine.players import Player, at_the_top
from ...game.game import Game
from ...narration.language import _, listed
from ...narration.names import shown_name
from ..standings import Chart


class Record(NamedTuple):
    holders: list[Player]
    figure: int


def match_result(game: Game) -> str:
    """Say who won a match that is over."""
    winners = game.table.match_winners
    names = listed([shown_name(winner.name) for winner in winners])
    if game.table.house_took_everything:
        return _("The house took everything.")
    if len(winners) > 1:
        return _("%(names)s share the match!", names=names)
    if winners[0].is_dealer:
        return _("The dealer wins the match!")
    return _("%(name)s wins the match!", name=names)


class Finale:
    def __init__(self, game: Game, chart: Chart) -> None:
        table = game.table
        self.headline = match_result(game)
        self.winners = table.match_winners
        self.house_took_everything = table.house_took_everything
        self.a_player_won = not (table.house_took_everything or self.winners[0].is_dealer)
        self.ended_early = table.match_ended_early
        played = (each for each in table.everyone if each.has_played or each in self.winners)
        self.people = sorted(played, key=lambda each: (each not in self.winners, -each.standing))
        self.away = table.away
        self.chart = chart
        here = {player.entrant for player in self.people}
        counted = (each for each in table.entrants if each.number in here or each.matches_won)
        self.tally = sorted(counted, key=lambda each: -each.matches_won)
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
