from flask import Blueprint, Response, render_template, send_file

from ... import check
from .. import current
from .page import ShufflePage

blueprint = Blueprint("shuffle", __name__)


@blueprint.get("/verify")
def show() -> str:
    history = current.history()
    return render_template("shuffle/shoes.html", page=history and ShufflePage(history))


@blueprint.get("/check.py")
def script() -> Response:
    return send_file(check.__file__, mimetype="text/x-python", as_attachment=True)
