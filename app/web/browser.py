"""The browser that sent the request: what it keeps, and the table that it is at."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import cast

from flask import current_app, request, session
from msgspec.structs import astuple
from werkzeug.local import LocalProxy

from ..game.game import Game
from ..game.invitation import Denial, DeniedError, GuestPass
from ..game.lobby import Lobby
from ..game.participant import Participant
from ..game.state import BrowserState, Update
from ..store.base import StoreError
from ..store.format import NewerFormatError, UnreadableError
from ..store.history import History
from ..store.session import GameSession, GameSessionInterface
from ..store.stored_session import ConflictError, StoredSession

_ON_THE_WAY = "on_the_way"


class NoTableError(Exception):
    """A move came from a browser that has no running game."""


def place_in(state: BrowserState, key: str | None) -> Participant | Lobby | None:
    """Return a browser's place in the host's game or lobby. `key` is None for the host."""
    if state.running:
        return Participant(state, state.running, key, current_app.config["PATIENCE"])
    return Lobby(state, state.invitation, key) if state.invitation else None


def _refuse_undeclared() -> None:
    raise RuntimeError("This route declares no right to make that change. See access.py.")


class Browser:
    """The one object through which a request reads and changes stored state.

    `change_table` and `change_own` save at once, so that a failure can be shown to the player. If
    another request saves first, they check the right and run the action again.
    """

    def __init__(self) -> None:
        self._session = cast(GameSession, session)
        self._sessions = cast(GameSessionInterface, current_app.session_interface)
        self._host: StoredSession | None = None
        self.store = self._sessions.store
        self.notice = request.args.get("notice")
        """The code of the notice that the page is to show."""
        self.check_table_right: Callable[[], None] = _refuse_undeclared
        self.check_own_right: Callable[[], None] = _refuse_undeclared

    @property
    def is_open(self) -> bool:
        """Say whether the request has a session, and the store could be read."""
        return isinstance(self._session, GameSession) and self._session.problem is None

    @property
    def own(self) -> StoredSession:
        """Return this browser's session. Raises StoreError if the store could not be read."""
        if self._session.problem:
            raise self._session.problem
        return self._session.stored

    @property
    def unreadable(self) -> UnreadableError | None:
        """Say why this browser's session cannot be read, if it cannot."""
        return self.own.problem if self.is_open else None

    @property
    def host(self) -> StoredSession:
        """Return the host's session for a guest, otherwise our own.

        A guest must be shown only the shared game, and nothing else from it.
        """
        guest_pass = self.own.state.guest_pass
        if guest_pass is None:
            return self.own
        if self._host is None or self._host.owner != guest_pass.host:
            self._host = self.read(guest_pass.host)
        return self._host

    @cached_property
    def place(self) -> Participant | Lobby | None:
        """Return this browser's place in a game or a lobby, or None if it is in neither."""
        guest_pass, state = self.own.state.guest_pass, self.host.state
        key = guest_pass.key if guest_pass else None
        is_welcome = key is None or (state.invitation and key in state.invitation.guests)
        return place_in(state, key) if is_welcome else None

    @property
    def participant(self) -> Participant | None:
        return self.place if isinstance(self.place, Participant) else None

    @property
    def lobby(self) -> Lobby | None:
        return self.place if isinstance(self.place, Lobby) else None

    @property
    def in_lobby(self) -> Lobby:
        """Return the lobby, or raise the reason why there is none."""
        if self.lobby:
            return self.lobby
        raise ConflictError if self.participant else self._why_nowhere()

    @property
    def at_table(self) -> Participant:
        """Return the participant, or raise the reason why there is none."""
        if self.participant:
            return self.participant
        raise ConflictError if self.lobby else self._why_nowhere()

    @property
    def is_guest(self) -> bool:
        return self.place is not None and not self.place.is_host

    @property
    def game(self) -> Game | None:
        return self.participant.game if self.participant else None

    @property
    def has_a_game(self) -> bool:
        """Say whether it has a game or is a guest, without reading any more from the store."""
        return self.is_open and bool(self.own.state.running or self.own.state.guest_pass)

    @property
    def history(self) -> History | None:
        return self.host.history(self.game) if self.game else None

    def read(self, owner: str) -> StoredSession:
        """Read another browser's session."""
        return self._sessions.repository.load(owner)

    def change_table(self, action: Callable[[Participant], Update]) -> None:
        """Change the table that this browser is at, as its host or as a guest."""
        self._change_host(lambda: action(self.at_table))

    def change_lobby(self, action: Callable[[Lobby], Update]) -> None:
        self._change_host(lambda: action(self.in_lobby))

    def _change_host(self, action: Callable[[], Update]) -> None:
        def checked(host: StoredSession) -> Update:
            self._set_host(host)
            self.check_table_right()
            return action()

        if self.own.state.guest_pass is None:
            self._save_own(checked)
        else:
            self._set_host(self._sessions.repository.update(self.host, checked))
            self._session.modified = True  # so that a guest's session, and its seat, live on

    def change_own(self, action: Callable[[StoredSession], Update]) -> None:
        """Change this browser's own state. If it leaves a table, return its seats to the host."""

        def checked(own: StoredSession) -> Update:
            self.check_own_right()
            return action(own)

        self._save_own(checked)

    def go_to(
        self, host: StoredSession, guest_pass: GuestPass, action: Callable[[StoredSession], Update]
    ) -> None:
        """Act on another browser's table, and from now on be its guest.

        Two sessions change, and either save may fail. So this browser first notes where it is
        going, and leaves its own table only once the host's has let it in.
        """
        self.check_own_right()
        self.protect_newer_session()
        if self.own.state.guest_pass != guest_pass:
            self._session[_ON_THE_WAY] = astuple(guest_pass)
            self._save_own(lambda own: Update(own.state))
        self._set_host(self._sessions.repository.update(host, action))
        self._arrive(guest_pass)

    def finish_going(self) -> None:
        """Finish an interrupted `go_to`, if the host's table had already let this browser in."""
        if not self.is_open or _ON_THE_WAY not in self._session:
            return
        guest_pass = GuestPass(*self._session[_ON_THE_WAY])
        try:
            invitation = self.read(guest_pass.host).state.invitation
            if invitation and invitation.has_admitted(guest_pass.key, self.own.owner):
                self._arrive(guest_pass)
            else:
                del self._session[_ON_THE_WAY]
                self._save_own(lambda own: Update(own.state))
        except StoreError:  # the note stays for the next request
            self._session[_ON_THE_WAY] = astuple(guest_pass)
            self._session.modified = False

    def protect_newer_session(self) -> None:
        """Raise before a save that would replace a later release's session as a side effect."""
        if isinstance(self.own.problem, NewerFormatError):
            raise self.own.problem

    def save_session_values(self) -> None:
        """Save what has changed in `flask.session`."""
        if self.is_open:
            self._sessions.save_values(self._session)

    def _why_nowhere(self) -> Exception:
        return DeniedError(Denial.INVITATION_ENDED) if self.own.state.guest_pass else NoTableError()

    def _arrive(self, guest_pass: GuestPass) -> None:
        self._session.pop(_ON_THE_WAY, None)
        self._save_own(lambda own: own.state.visit(guest_pass, own.saved_games()))

    def _save_own(self, action: Callable[[StoredSession], Update]) -> None:
        def on_the_latest(own: StoredSession) -> Update:
            self._forget_place()
            return action(own)

        before = self._session.stored.state.guest_pass
        self._sessions.commit(self._session, on_the_latest)
        self._forget_place()
        if before and before != self.own.state.guest_pass:
            self._return_seats(before)

    def _return_seats(self, guest_pass: GuestPass) -> None:
        def without_the_guest(host: StoredSession) -> Update:
            place = place_in(host.state, guest_pass.key)
            if not (place and place.invitation and guest_pass.key in place.invitation.guests):
                raise ConflictError
            return place.depart()

        with suppress(ConflictError):
            self._sessions.repository.update(self.read(guest_pass.host), without_the_guest)

    def _set_host(self, host: StoredSession) -> None:
        self._host = host
        self._forget_place()

    def _forget_place(self) -> None:
        vars(self).pop("place", None)


def _of_this_request() -> Browser:
    # Not in `g`, which outlives the request if a program has pushed an app context of its own.
    if not hasattr(request, "browser"):
        request.browser = Browser()  # type: ignore[attr-defined]
    return cast(Browser, request.browser)  # type: ignore[attr-defined]


browser = cast(Browser, LocalProxy(_of_this_request))
