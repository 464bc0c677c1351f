"""A set-up form that was refused as stale, kept so that nothing has to be typed again."""

from flask import request, session
from werkzeug.datastructures import MultiDict

from .. import current
from .forms import SetupForm

_KEY = "setup_draft"
_LONGEST_VALUE = 100


def keep() -> None:
    typed = {f.name: request.form.get(f.name, "")[:_LONGEST_VALUE] for f in SetupForm()}
    running = current.game()
    session[_KEY] = {"token": running and running.token, "typed": typed}


def kept() -> SetupForm | None:
    draft = session.get(_KEY)
    return SetupForm(MultiDict(draft["typed"])) if draft else None


def was_just_kept(token: str) -> bool:
    return bool(session.get(_KEY, {}).get("token") == token)


def discard() -> None:
    session.pop(_KEY, None)
