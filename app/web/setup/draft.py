"""A set-up form that was refused as stale, kept so that nothing has to be typed again."""

from flask import session
from werkzeug.datastructures import MultiDict

from ...engine.names import MAX_CODE_POINTS
from ...game.game import Game
from .forms import SetupForm

_KEY = "setup_draft"


def keep(sent: MultiDict[str, str], running: Game | None) -> None:
    typed = {f.name: sent.get(f.name, "")[:MAX_CODE_POINTS] for f in SetupForm()}
    session[_KEY] = {"token": running and running.form_token, "typed": typed}


def kept() -> SetupForm | None:
    draft = session.get(_KEY)
    return SetupForm(MultiDict(draft["typed"])) if draft else None


def was_just_kept(token: str) -> bool:
    return bool(session.get(_KEY, {}).get("token") == token)


def discard() -> None:
    session.pop(_KEY, None)
