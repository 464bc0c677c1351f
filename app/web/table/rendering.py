"""Gathers what a table's page shows, and picks the model and the template for its rule set."""

from contextlib import suppress
from typing import Any

from flask import render_template, request
from wtforms.form import BaseForm

from ...engine import CasinoRules, ClassicRules
from ...game.participant import Participant
from ...store.format import UnreadableError
from ...store.stored_session import ConflictError
from .. import current
from ..history.chart import standings_chart
from ..notices import current_notice, guests_news
from ..setup import draft as setup_draft
from . import counting, draft
from .casino import CasinoPage
from .classic import ClassicPage
from .finale import Finale
from .forms import BetsForm
from .page import Screen, TablePage
from .sharing import Recap, Seen, Sharing, missed_rounds

_PAGES: dict[str, type[TablePage[Any]]] = {
    ClassicRules.name: ClassicPage,
    CasinoRules.name: CasinoPage,
}


def render_table(participant: Participant, refused: BaseForm | None = None) -> str:
    """`refused` is a form that is given back with its errors, and the bets that came with it."""
    game, notice = participant.game, current_notice()
    seen = Seen.at(request.values.get("since", "")) if participant.invitation else None
    if seen:
        last_seen = seen.change if seen.game == game.id else -1
    else:
        last_seen = game.revision if refused is not None or notice else game.revision - 1
    sharing = None
    if participant.invitation:
        sharing = Sharing(
            participant, participant.invitation.code, _missed(participant, seen) if seen else []
        )
    screen = Screen(
        last_seen,
        refused,
        typed_bets=draft.kept(game)
        | (BetsForm(participant, request.form).typed if refused is not None else {}),
        has_setup_draft=setup_draft.was_just_kept(game.form_token),
        sharing=sharing,
        counting=counting.chosen(game),
    )
    rule_set = game.table.rules.name
    page = _PAGES[rule_set](
        participant, screen, _finale(participant) if game.table.match_won_by else None
    )
    return render_template(f"table/{rule_set}.html", page=page, notice=notice or guests_news())


def _finale(participant: Participant) -> Finale:
    stored = current.table_snapshot()
    return Finale(participant.game, standings_chart(stored.history(participant.game)))


def _missed(participant: Participant, seen: Seen) -> list[Recap]:
    stored = current.table_snapshot()
    if seen.game == participant.game.id:
        return missed_rounds(stored.history(participant.game), seen.rounds, is_on_the_table=True)
    if participant.may_see(seen.game):
        with suppress(UnreadableError, ConflictError):  # it may have been forgotten
            history = stored.history(stored.game(seen.game))
            return missed_rounds(history, seen.rounds, is_on_the_table=False)
    return []
