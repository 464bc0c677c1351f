"""The Flask-Session interface.

The stock back ends write the whole session on every request and take no lock, so they lose moves.
This one writes only what a request changed, on top of whatever others have stored meanwhile.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Any, NamedTuple

from flask import Flask, Request, Response, request
from flask.sessions import session_json_serializer as tagged_json
from flask_session.base import ServerSideSession, ServerSideSessionInterface

from ..game.game import Game
from ..game.records import Log
from ..game.shelf import Shelf, Update
from . import cookie
from .base import Change, StoreError
from .fail_fast import FailFastStore
from .format import (
    Contents,
    UnreadableError,
    decode_contents,
    decode_game,
    encode,
    log_name,
    put_away_name,
)

_STORED = "_stored"


class ConflictError(Exception):
    """Another request changed the games first."""


class Stored(NamedTuple):
    """A session's value as last seen in the store."""

    raw: bytes | None = None
    contents: Contents = Contents()


class GameSession(ServerSideSession):
    """A normal session, which also has the browser's games.

    They are an attribute rather than a key, so that `clear()` and `pop()` cannot harm them.
    """

    sid: str
    permanent = True

    def __init__(self, initial: dict[str, Any] | None = None, **options: Any) -> None:
        self.stored: Stored = (initial or {}).pop(_STORED, Stored())
        self.values_as_read = self.stored.contents.values
        self.was_saved = False
        self.problem: StoreError | UnreadableError | None = None
        """Why the stored session could not be opened."""
        super().__init__(initial, **options)

    @property
    def shelf(self) -> Shelf:
        return self.stored.contents.shelf


class GameSessionInterface(ServerSideSessionInterface):
    session_class: Any = GameSession

    def __init__(self, app: Flask, store: FailFastStore) -> None:
        super().__init__(app, key_prefix="", serialization_format="json")
        self.store = store

    def open_session(self, app: Flask, request: Request) -> Any:
        if request.path == "/healthz" or request.path.startswith(f"{app.static_url_path}/"):
            return self.make_null_session(app)
        session = GameSession(sid=self._generate_sid(self.sid_length))
        try:
            for session_id in cookie.read_ids(app, request):
                if data := self._retrieve_session_data(session_id):
                    return GameSession(data, sid=session_id)
        except (StoreError, UnreadableError) as error:
            # Raised here, it would pass by the error pages; so the routes raise it. With a new id,
            # starting again leaves what could not be read alone.
            session.problem = error
            if isinstance(error, UnreadableError):
                app.logger.warning("A session cannot be read: %s", error)
        return session

    def save_session(self, app: Flask, session: Any, response: Response) -> None:
        # A mere value must not give a new id to a browser whose games could not be opened.
        if session.modified and not session.problem:
            with suppress(ConflictError):  # it has just expired
                self._upsert_session(app.permanent_session_lifetime, session, session.sid)
        if session.was_saved:
            cookie.write_id(app, response, session.sid, cookie.read_ids(app, request))

    def commit(self, session: GameSession, update: Update | None = None) -> None:
        """Store `update` and the session's values now. Raises ConflictError or StoreError."""
        values = {key: tagged_json.dumps(value) for key, value in session.items()}
        shelf_as_read = session.shelf
        session.modified = False  # so that a failed save is not tried again after the response
        while True:
            merged = _merged(session.values_as_read, values, session.stored.contents.values)
            contents = Contents(update.shelf if update else session.shelf, merged)
            change = self._change(session.stored, contents, update)
            if self.store.save(session.sid, change):
                break
            session.stored = self._load(session.sid)
            if session.stored.raw is None or (update and session.shelf != shelf_as_read):
                session.modified = values != session.values_as_read
                raise ConflictError
        session.stored, session.values_as_read = Stored(change.value, contents), values
        session.was_saved, session.problem = True, None

    def fetch(self, session: GameSession, token: str) -> Game:
        """A game that was put away. Raises ConflictError if another request has taken it out."""
        entries = self.store.read_log(session.sid, put_away_name(token), range(1))
        if not entries:
            session.stored = self._load(session.sid)
            if token not in session.shelf.games.values():
                raise ConflictError
        return decode_game(entries.get(0, b""))

    def _change(self, stored: Stored, contents: Contents, update: Update | None) -> Change:
        appended, removed = _log_changes(update) if update else ({}, [])
        lifetime = self.app.permanent_session_lifetime
        return Change(stored.raw, encode(contents), lifetime, appended, removed)

    def _load(self, session_id: str) -> Stored:
        raw = self.store.load(session_id)
        return Stored() if raw is None else Stored(raw, decode_contents(raw))

    def _retrieve_session_data(self, store_id: str) -> dict[str, Any] | None:
        stored = self._load(store_id)
        if stored.raw is None:
            return None
        values = stored.contents.values
        return {key: tagged_json.loads(text) for key, text in values.items()} | {_STORED: stored}

    def _upsert_session(self, session_lifetime: timedelta, session: Any, store_id: str) -> None:
        self.commit(session)

    def _delete_session(self, store_id: str) -> None:
        raise NotImplementedError("a session expires, but is never deleted or given a new id")


def _merged(
    as_read: dict[str, str], ours: dict[str, str], latest: dict[str, str]
) -> dict[str, str]:
    """The latest values, with only those keys set or removed that this request changed."""
    kept = {key: text for key, text in latest.items() if key in ours or key not in as_read}
    return kept | {key: text for key, text in ours.items() if text != as_read.get(key)}


def _log_changes(update: Update) -> tuple[dict[str, bytes], list[str]]:
    appended = {}
    if game := update.shelf.running:
        appended = {log_name(game.id, log): encode(new) for log, new in update.finished.items()}
    if update.put_away:
        appended[put_away_name(update.put_away.token)] = encode(update.put_away)
    removed = [log_name(game_id, log) for game_id in update.forgotten for log in Log]
    return appended, removed + [put_away_name(token) for token in update.taken_out]
