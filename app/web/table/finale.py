"""What the table shows when a match is over."""

from typing import NamedTuple

from ...engine.players import at_the_top
from ...game.game import Game
from ..games.page import Listed
from ..history.chart import Chart


class Highlight(NamedTuple):
    title: str
    names: list[str]
    figure: str


class Finale:
    def __init__(self, game: Game, chart: Chart, oldest_to_forget: Listed | None) -> None:
        table = game.table
        self.winners = table.match_winners
        self.house_took_everything = table.house_took_everything
        self.ended_early = table.match_ended_early
        played = (each for each in table.everyone if each.has_played or each in self.winners)
        self.people = sorted(played, key=lambda each: (each not in self.winners, -each.standing))
        self.away = table.away
        self.chart = chart
        self.oldest_to_forget = oldest_to_forget
        here = {player.entrant for player in self.people}
        counted = (each for each in table.entrants if each.number in here or each.matches_won)
        self.tally = sorted(counted, key=lambda each: -each.matches_won)
        self.highlights: list[Highlight] = []
        scores = ((person, game.coach_scores.get(person.id)) for person in table.people)
        self.right_moves = [(person.name, score.share) for person, score in scores if score]
        streaks = {person.id: person.score.longest_streak for person in self.people}
        if max(streaks.values()) > 1:
            self.add_record("Longest streak", streaks, f"{max(streaks.values())} rounds in a row")

    def add_record(self, title: str, figures: dict[int, int], best: str) -> None:
        """Name whoever has the highest of `figures`, which are by id."""
        holders = at_the_top(figures)
        names = [person.name for person in self.people if person.id in holders]
        self.highlights.insert(0, Highlight(title, names, best))
