"""What the table shows when a match is over."""

from typing import NamedTuple

from ...engine.players import at_the_top
from ...game.game import Game
from .. import current
from ..games.page import next_to_go
from ..history.chart import standings_chart


class Highlight(NamedTuple):
    title: str
    names: list[str]
    figure: str


class Finale:
    def __init__(self, game: Game) -> None:
        table = game.table
        self.winners = table.match_winners
        self.people = sorted(table.everyone, key=lambda p: (p not in self.winners, -p.standing))
        self.away = table.away
        self.chart = standings_chart(current.history_of(game))
        self.next_to_go = next_to_go()
        self.tally = sorted(table.competitors, key=lambda player: -player.matches_won)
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
