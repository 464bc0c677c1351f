"""Starting a game, going back to a saved one, and changing who plays."""

import math
from datetime import timedelta

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.errors import Fault, InvalidValueError
from ...engine.shoe import new_key
from ...game.game import Game
from ...game.invitation import Denial, DeniedError, Invitation
from ...game.lobby import Lobby
from ...game.participant import Participant
from ...game.saved_games import MOST_GAMES, MOST_RECORD_HOLDERS, TooManyGamesError
from ...game.state import Update
from ...narration.language import _
from ...store import codes
from ...store.stored_session import ConflictError, StoredSession
from .. import drafts, learners, limits, notices
from ..access import (
    Reads,
    anyone,
    at_table,
    between_rounds,
    holds_its_seats,
    in_lobby,
    is_host,
    or_in_lobby,
    own_games,
    plays,
)
from ..browser import browser
from ..forms import whole_number
from ..http import set_cookie
from ..lobby_page import LobbyPlayerForm, StartForm, render_lobby
from ..notices import to_table
from ..paging import page_of
from ..setup import SetupForm
from ..setup_page import render_setup
from .forms import GameForm, JoinForm, LeaveForm, PlayersForm, RenameForm
from .new_game import NewGameForm
from .page import PlayersPage, listing_of

blueprint = Blueprint("games", __name__)

# /forget must redirect to /games with no notice, so a cookie carries its confirmation.
_FORGOT_COOKIE = "blackjack-forgot"
_GAMES_A_PAGE = 20


@blueprint.get("/new")
def new() -> str:
    return render_setup()


def _is_host_or_leaves(participant: Participant | Lobby, form: SetupForm) -> None:
    if not form.leave.data:
        is_host(participant, form)


def _keep_stale_setup() -> str:
    if not notices.is_sent_again():  # or its first copy may have started the game
        drafts.keep_setup(request.form, browser.own.state.running)
    return notices.STALE


@blueprint.post("/new")
@own_games(_is_host_or_leaves, reads=Reads(NewGameForm, render_setup), stale=_keep_stale_setup)
def start(form: SetupForm) -> ResponseReturnValue:
    game = form.new_game(current_app.config["STACKED_CARDS"])
    limits.count_new_table()
    drafts.discard_setup()
    try:
        browser.change_own(lambda own: own.state.start(game, own.saved_games()))
    except TooManyGamesError:
        form.form_errors.append(notices.too_many_games())
        return render_setup(form), 400
    return to_table()


@blueprint.post("/lobby")
@anyone
def open_lobby() -> ResponseReturnValue:
    if browser.is_guest and not SetupForm(request.form).leave.data:
        raise DeniedError(Denial.HOST_ONLY)
    invitation = browser.own.state.invitation
    if invitation is None:
        limits.count_new_table()
        invitation = Invitation(codes.claim(browser.store, browser.own.owner))
    browser.change_own(
        lambda own: own.state.open_lobby(own.state.invitation or invitation, own.saved_games())
    )
    return to_table()


@blueprint.post("/start")
@in_lobby(is_host, reads=Reads(StartForm, render_lobby))
def start_from_lobby(form: StartForm) -> ResponseReturnValue:
    def started(lobby: Lobby) -> Update:
        if not lobby.names:
            raise InvalidValueError(Fault.NOBODY_JOINED)
        stacked = current_app.config["STACKED_CARDS"]
        rules = form.chosen_rules()
        table = form.table_type.start(lobby.names, rules, new_key(), stacked, lobby.computers)
        return lobby.state.start(Game.at(table, form.coach.data), browser.own.saved_games())

    browser.change_lobby(started)
    return to_table()


@blueprint.get("/games")
def show(refused: GameForm | None = None) -> str:
    running, saved = browser.own.state.running, browser.own.saved_games()
    oldest_first = saved.ids[::-1]
    paging = page_of(range(len(oldest_first)), _GAMES_A_PAGE, request.args.get("page"))
    records = reversed(saved.records().values()) if paging.number == 1 else ()
    return render_template(
        "games/games.html",
        has_guests=browser.own.state.has_guests,
        games=[listing_of(browser.own, saved, oldest_first[at]) for at in reversed(paging.numbers)],
        paging=paging,
        running_series=saved.series_of(running.id).games if running else (),
        token=running and running.form_token,
        refused=refused,
        is_guest=browser.is_guest,
        shared_game=running.id if running and browser.own.state.invitation else None,
        just_forgotten=request.cookies.get(_FORGOT_COOKIE),
        most=MOST_GAMES,
        records=list(records)[:MOST_RECORD_HOLDERS],
    )


@blueprint.post("/resume")
@own_games(reads=Reads(GameForm, show))
def resume(form: GameForm) -> ResponseReturnValue:
    game_id = _saved_game(form)
    browser.change_own(lambda own: own.state.resume(own.game(game_id), own.saved_games()))
    return to_table()


@blueprint.post("/forget")
@own_games(reads=Reads(GameForm, show))
def forget(form: GameForm) -> ResponseReturnValue:
    game_id = _saved_game(form)

    def forgotten(own: StoredSession) -> Update:
        saved = own.saved_games()
        ids = saved.series_of(game_id).games if form.series.data else [game_id]
        return own.state.forget(ids, saved)

    browser.change_own(forgotten)
    pages = math.ceil(len(browser.own.saved_games().last_played) / _GAMES_A_PAGE)
    page = min(whole_number(request.form.get("page", "")) or 1, pages)
    response = redirect(url_for(".show", page=page if page > 1 else None), 303)
    what = "series" if form.series.data else "game"
    set_cookie(response, _FORGOT_COOKIE, what, timedelta(seconds=5))
    return response


def _saved_game(form: GameForm) -> str:
    if form.game.data not in browser.own.saved_games().last_played:
        raise InvalidValueError(_("This browser has no such game. It may be forgotten."))
    return str(form.game.data)


@blueprint.get("/players")
def players(refused: PlayersForm | None = None) -> str:
    if browser.participant is None:
        return render_template("games/no_players.html")
    form = refused or PlayersForm(participant=browser.participant)
    page = PlayersPage(browser.participant, form, refused)
    return render_template("games/players.html", page=page)


def _may_change_players(me: Participant, form: PlayersForm) -> None:
    """At a shared table, accept a form after others have moved, unless it could count twice."""
    holds_its_seats(me, form)
    if form.adds_a_computer:
        is_host(me, form)
    if not form.is_shared:
        between_rounds(me, form)
    is_old = request.form.get("turn") != me.game.form_token
    may_repeat = notices.is_sent_again() or "" in form.newcomers
    if (is_old and may_repeat) or me.game.table.round.players != form.table.round.players:
        raise ConflictError


@blueprint.post("/rename")
@at_table(plays, _may_change_players, reads=Reads(RenameForm, players), whole_game=True)
def rename(form: RenameForm) -> ResponseReturnValue:
    return _change_players(form)


@in_lobby(is_host, reads=Reads(LobbyPlayerForm, render_lobby))
def _join_lobby(form: LobbyPlayerForm) -> ResponseReturnValue:
    join = Lobby.join_computer if form.computer.data else Lobby.join
    browser.change_lobby(lambda lobby: join(lobby, form.name.data))
    return to_table()


def _is_host_or_own_name(lobby: Lobby, form: LobbyPlayerForm) -> None:
    if form.name.data not in lobby.own_names:
        is_host(lobby, form)


@in_lobby(_is_host_or_own_name, reads=Reads(LobbyPlayerForm, render_lobby))
def _leave_lobby(form: LobbyPlayerForm) -> ResponseReturnValue:
    browser.change_lobby(lambda lobby: lobby.remove(form.name.data))
    return to_table()


@blueprint.post("/join")
@or_in_lobby(_join_lobby)
@at_table(_may_change_players, reads=Reads(JoinForm, players), whole_game=True)
def join(form: JoinForm) -> ResponseReturnValue:
    return _change_players(form)


@blueprint.post("/leave")
@or_in_lobby(_leave_lobby)
@at_table(plays, _may_change_players, reads=Reads(LeaveForm, players), whole_game=True)
def leave(form: LeaveForm) -> ResponseReturnValue:
    return _change_players(form)


def _change_players(form: PlayersForm) -> ResponseReturnValue:
    table, edited = form.table, form.edited
    if form.is_shared and not (edited or form.newcomers or form.named_seats):
        return to_table()
    if table.seating_refusal():
        form.form_errors.append(_("What you typed is still here. Send it after this round."))
        return players(form), 400
    browser.change_table(lambda me: me.play_on(form.apply_to(me.game)))
    if people := [seat for seat in edited if seat not in table.computers]:
        learners.note_renaming({table.names[seat]: table.new_name(seat, edited) for seat in people})
    return to_table()
