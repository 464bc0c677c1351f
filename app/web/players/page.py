"""What the players' page shows."""

from typing import Any

from flask import render_template
from wtforms.form import BaseForm

from ...engine.names import MAX_NAME_LENGTH, SEATS
from ...game.game import Game


class PlayersPage:
    longest_name = MAX_NAME_LENGTH

    def __init__(self, game: Game, refused: BaseForm | None) -> None:
        table = game.table
        self.token = game.token
        self.refused = refused
        self.refusal = table.seating_refusal()
        self.seated = table.players
        self.away = table.away
        self.is_full = len(table.players) == SEATS[-1]

    def refused_field(self, field_id: str) -> Any:
        return next((field for field in self.refused or () if field.id == field_id), None)


def render_players(game: Game, refused: BaseForm | None = None) -> str:
    return render_template("players/players.html", page=PlayersPage(game, refused))
