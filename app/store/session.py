"""The Flask-Session interface, on top of the repository.

The stock back ends write the whole session on every request and take no lock, so they lose moves.
This one writes only what a request changed, on top of whatever others have stored meanwhile.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from flask import Flask, Request, Response, request
from flask.sessions import session_json_serializer as tagged_json
from flask_session.base import ServerSideSession, ServerSideSessionInterface

from ..game.state import Update
from . import cookie
from .base import StoreError
from .fail_fast import FailFastStore
from .repository import Repository
from .stored_session import ConflictError, StoredSession

_NO_SESSION = ("/healthz", "/manifest.webmanifest")


class GameSession(ServerSideSession):
    """A normal session, which also has the browser's games.

    They are an attribute rather than a key, so that `clear()` and `pop()` cannot harm them.
    """

    sid: str
    permanent = True

    def __init__(self, stored: StoredSession) -> None:
        self.stored = stored
        self.values_as_read = stored.contents.values
        self.was_saved = False
        self.problem: StoreError | None = None
        """Why the stored session could not be opened."""
        values = {key: tagged_json.loads(text) for key, text in self.values_as_read.items()}
        super().__init__(values, sid=stored.owner)


class GameSessionInterface(ServerSideSessionInterface):
    def __init__(self, app: Flask, store: FailFastStore) -> None:
        super().__init__(app, key_prefix="", serialization_format="json")
        self.store = store
        self.repository = Repository(store, lambda: app.permanent_session_lifetime)

    def open_session(self, app: Flask, request: Request) -> Any:
        if request.path in _NO_SESSION or request.path.startswith(f"{app.static_url_path}/"):
            return self.make_null_session(app)
        problem = None
        try:
            for session_id in cookie.read_ids(app, request):
                if (found := self._retrieve_session_data(session_id)) is not None:
                    return found
        except StoreError as error:
            # An error raised here would miss our error pages, so the routes raise it later.
            problem = error
        session = GameSession(StoredSession(self.store, self._generate_sid(self.sid_length)))
        session.problem = problem
        return session

    def save_session(self, app: Flask, session: Any, response: Response) -> None:
        self.save_values(session)
        if session.was_saved:
            cookie.write_id(app, response, session.sid, cookie.read_ids(app, request))

    def save_values(self, session: GameSession) -> None:
        # Do not overwrite a session that could not be read just to save a value.
        if session.modified and not session.problem and not session.stored.problem:
            with suppress(ConflictError):  # it has just expired
                self._upsert_session(self.app.permanent_session_lifetime, session, session.sid)

    def commit(self, session: GameSession, step: Callable[[StoredSession], Update]) -> None:
        """Store the step's update now, with those of the session's values that have changed."""
        values = {key: tagged_json.dumps(value) for key, value in session.items()}
        changed = {
            key: values.get(key)
            for key in {*values, *session.values_as_read}
            if values.get(key) != session.values_as_read.get(key)
        }

        def on_the_latest(stored: StoredSession) -> Update:
            # If the step refuses, the page must show the state that it saw.
            session.stored = stored
            return step(stored)

        try:
            session.stored = self.repository.update(session.stored, on_the_latest, changed)
        except StoreError:
            session.modified = False  # so that it is not tried again after the error page
            raise
        session.values_as_read, session.modified = values, False
        session.was_saved, session.problem = True, None

    def _upsert_session(self, session_lifetime: timedelta, session: Any, store_id: str) -> None:
        self.commit(session, lambda stored: Update(stored.state))

    def _retrieve_session_data(self, store_id: str) -> GameSession | None:
        stored = self.repository.load(store_id)
        return None if stored.raw is None else GameSession(stored)

    def _delete_session(self, store_id: str) -> None:
        raise NotImplementedError("a session expires, but is never deleted or given a new id")
