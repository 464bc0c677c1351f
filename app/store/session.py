"""The Flask-Session interface.

The stock back ends write on every request and take no lock, so they lose moves. This one writes
only what changed, and only if nobody else has changed it since it was read.
"""

from datetime import timedelta
from typing import Any

from flask import Flask, Request, Response
from flask_session.base import ServerSideSession, ServerSideSessionInterface

from .base import Change, StoreError
from .fail_fast import FailFastStore
from .format import UnreadableError, decode_sitting, encode_record, encode_sitting
from .records import new_records
from .sitting import Sitting

SITTING = "sitting"
_AS_READ = "as_read"


class ConflictError(Exception):
    """Another request changed the table first."""


class TableSession(ServerSideSession):
    """Holds a Sitting under the key SITTING, if the browser has a table."""

    sid: str
    permanent = True
    continues: Sitting | None = None
    """The sitting that the one to be saved follows on from; None for a new table."""
    problem: StoreError | UnreadableError | None = None


class TableSessionInterface(ServerSideSessionInterface):
    session_class = TableSession

    def __init__(self, app: Flask, store: FailFastStore) -> None:
        super().__init__(app, key_prefix="", serialization_format="json")
        self.store = store
        self._sessionless = (f"{app.static_url_path}/", "/healthz")

    def open_session(self, app: Flask, request: Request) -> Any:
        if request.path.startswith(self._sessionless):
            return self.make_null_session(app)
        try:
            return super().open_session(app, request)
        except (StoreError, UnreadableError) as error:
            # Raised here, it would pass by the error pages; so the routes raise it. With a new id,
            # starting again leaves what could not be read alone.
            session = TableSession(sid=self._generate_sid(self.sid_length))
            session.problem = error
            return session

    def save_session(self, app: Flask, session: Any, response: Response) -> None:
        if not session.modified:
            return
        self._upsert_session(app.permanent_session_lifetime, session, session.sid)
        response.set_cookie(
            self.get_cookie_name(app),
            session.sid,
            expires=self.get_expiration_time(app, session),
            path=self.get_cookie_path(app),
            domain=self.get_cookie_domain(app),
            secure=self.get_cookie_secure(app),
            httponly=self.get_cookie_httponly(app),
            samesite=self.get_cookie_samesite(app),
            partitioned=self.get_cookie_partitioned(app),
        )

    def _retrieve_session_data(self, store_id: str) -> dict[str, Any] | None:
        stored = self.store.load(store_id)
        return None if stored is None else {SITTING: decode_sitting(stored), _AS_READ: stored}

    def _upsert_session(self, session_lifetime: timedelta, session: Any, store_id: str) -> None:
        sitting: Sitting = session[SITTING]
        records = new_records(session.continues, sitting)
        change = Change(
            expected=session.get(_AS_READ),
            value=encode_sitting(sitting),
            lifetime=session_lifetime,
            appended={log: encode_record(record) for log, record in records.items()},
            clear_logs=session.continues is None,
        )
        if not self.store.save(store_id, change):
            raise ConflictError

    def _delete_session(self, store_id: str) -> None:
        raise NotImplementedError("a table is replaced or expires, but is never deleted")
