"""Gathers what the table's page shows, from the game and from this browser's session."""

from contextlib import suppress
from typing import Any

from flask import current_app, render_template, request, session

from ...engine import CasinoRules, ClassicRules
from ...game.game import Game
from ...game.participant import Participant
from ...narration.headlines import match_result
from ...store.format import UnreadableError
from ...store.stored_session import ConflictError
from .. import drafts
from ..browser import browser
from ..forms import TypedForm
from ..links import WayIn, site_url
from ..notices import current_notice, guests_news
from ..standings import standings_chart
from .coaching import Counting
from .finale import Finale
from .forms import BetsForm
from .page import Screen, TablePage
from .rule_sets import CasinoPage, ClassicPage
from .sharing import Missed, Seen, Sharing, missed_rounds

# The quiz is one screen's choice, so it is kept in its session and not in the game.
_OPTIONS = "counting"
_ANSWER = "count_answer"

_PAGES: dict[str, type[TablePage[Any]]] = {
    ClassicRules.name: ClassicPage,
    CasinoRules.name: CasinoPage,
}


def render_table(refused: TypedForm | None = None) -> str:
    """Render the table. `refused` is a form to show again, with its errors and its bets."""
    participant, notice = browser.at_table, current_notice()
    game = participant.game
    seen = Seen.at(request.values.get("since", "")) if participant.invitation else None
    if seen:
        last_seen = seen.revision if seen.game == game.id else -1
    else:
        last_seen = game.revision if refused is not None or notice else game.revision - 1
    sharing = way_in = None
    if participant.invitation:
        missed = _missed(participant, seen) if seen else Missed()
        sharing = Sharing(participant, participant.invitation.code, missed)
        if participant.is_host:
            way_in = WayIn(sharing.code, site_url(request, current_app.config))
    typed_bets = drafts.kept_bets(game)
    if refused is not None:
        typed_bets |= BetsForm(request.form, participant).typed
    screen = Screen(
        last_seen,
        refused,
        typed_bets=typed_bets,
        has_setup_draft=drafts.setup_was_just_kept(game),
        sharing=sharing,
        counting=_counting(game),
        way_in=way_in,
    )
    rule_set = game.table.rules.name
    finale = _finale(participant) if game.table.match_won_by else None
    page = _PAGES[rule_set](participant, screen, finale)
    return render_template(f"table/{rule_set}.html", page=page, notice=notice or guests_news())


def _finale(participant: Participant) -> Finale:
    stored, game = browser.host, participant.game
    earlier = stored.saved_games().records(but_for=game.id)
    return Finale(game, standings_chart(stored.history(game)), earlier)


def _missed(participant: Participant, seen: Seen) -> Missed:
    stored = browser.host
    if seen.game == participant.game.id:
        history = stored.history(participant.game)
        return Missed(missed_rounds(history, seen.rounds, is_on_the_table=True))
    if participant.may_see(seen.game):
        with suppress(UnreadableError, ConflictError):  # it may have been forgotten
            game = stored.game(seen.game)
            table = game.table
            rounds = missed_rounds(stored.history(game), seen.rounds, is_on_the_table=False)
            missed_the_end = rounds or (table.match_ended_early and seen.revision < game.revision)
            has_news = table.match_won_by and missed_the_end
            return Missed(rounds, match_result(table) if has_news else "")
    return Missed()


def _counting(game: Game) -> Counting:
    *asked_after, said = session.get(_ANSWER, [None, None, None])
    is_answered = asked_after == [game.id, game.table.finished_rounds]
    options = session.get(_OPTIONS, {})
    return Counting(**options, is_answered=is_answered, said=said if is_answered else None)


def choose_counting(options: dict[str, bool]) -> None:
    session[_OPTIONS] = session.get(_OPTIONS, {}) | options


def answer_quiz(game: Game, said: int | None) -> None:
    """Note the first answer since the round ended. None skips the quiz."""
    if not _counting(game).is_answered:
        session[_ANSWER] = [game.id, game.table.finished_rounds, said]
