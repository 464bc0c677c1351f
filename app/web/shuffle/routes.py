from flask import Blueprint, render_template

from .. import current
from .page import ShufflePage

blueprint = Blueprint("shuffle", __name__)


@blueprint.get("/verify")
def show() -> str:
    history = current.history()
    return render_template("shuffle/shoes.html", page=history and ShufflePage(history))
