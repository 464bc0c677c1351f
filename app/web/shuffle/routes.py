from flask import Blueprint, Response, render_template, request, send_file

from ... import check
from .. import current
from ..paging import page_of
from .page import SHOES_PER_PAGE, ShufflePage

blueprint = Blueprint("shuffle", __name__)


@blueprint.get("/verify")
def show() -> str:
    history = current.history()
    if history is None:
        return render_template("shuffle/shoes.html")
    paging = page_of(history.all_shoes, SHOES_PER_PAGE, request.args.get("page"))
    return render_template("shuffle/shoes.html", page=ShufflePage(history, paging))


@blueprint.get("/check.py")
def script() -> Response:
    return send_file(check.__file__, mimetype="text/x-python", as_attachment=True)
