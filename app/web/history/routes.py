"""The history, its exports, and the check of the shuffles."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from logging import Logger

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    render_template,
    request,
    send_file,
)

from ... import check
from ...store.base import StoreError
from ...store.history import History
from ...store.stored_session import ConflictError
from .. import limits
from ..browser import browser
from ..logs import BrokenOffError
from ..paging import page_of
from .exports import csv_export, json_export, xlsx_export
from .page import ROUNDS_PER_PAGE, HistoryPage
from .shoes import SHOES_PER_PAGE, ShufflePage

blueprint = Blueprint("history", __name__)

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORGOTTEN = "An export was broken off, as its game was forgotten."


@blueprint.get("/history")
def show() -> str:
    history = browser.history
    if history is None or not history.all_rounds:
        return render_template("history/empty.html")
    paging = page_of(history.all_rounds, ROUNDS_PER_PAGE, request.args.get("page"))
    page = HistoryPage(history, paging)
    return render_template(f"history/{page.rules.name}.html", page=page)


@blueprint.get("/history.json")
def export_json() -> Response:
    return _download(json_export, "json", "application/json")


@blueprint.get("/history.csv")
def export_csv() -> Response:
    return _download(csv_export, "csv", "text/csv")


@blueprint.get("/history.xlsx")
def export_xlsx() -> Response:
    return _download(xlsx_export, "xlsx", _XLSX)


def _download(
    export: Callable[[History | None], Iterator[bytes]], extension: str, mimetype: str
) -> Response:
    if problem := browser.unreadable:
        raise problem
    history = browser.history
    limits.count_export()
    chunks = limits.one_at_a_time(export(history))
    if history and len(history.all_rounds) >= limits.LONG_EXPORT_ROUNDS:
        chunks = limits.as_long_export(chunks)
    try:
        # The first bytes are made now, so that an early failure gets an error page.
        first = list(islice(filter(None, chunks), 2))
    except ConflictError:
        current_app.logger.warning(_FORGOTTEN)
        abort(404)
    body = chain(first, _or_broken_off(chunks, current_app.logger))
    disposition = f"attachment; filename=blackjack-history.{extension}"
    response = Response(body, mimetype=mimetype, headers={"Content-Disposition": disposition})
    response.call_on_close(chunks.close)
    return response


def _or_broken_off(chunks: Iterator[bytes], logger: Logger) -> Iterator[bytes]:
    """Yield the chunks, and drop the connection on a failure.

    The status has been sent by then, so there is no other way to say that the file is incomplete.
    """
    try:
        yield from chunks
    except ConflictError as error:
        logger.warning(_FORGOTTEN)
        raise BrokenOffError from error
    except StoreError as error:
        logger.error("An export was broken off, as the store failed: %s", error)
        raise BrokenOffError from error


@blueprint.get("/verify")
def verify() -> str:
    participant, history = browser.participant, browser.history
    if participant is None or history is None:
        return render_template("history/shoes.html")
    paging = page_of(history.all_shoes, SHOES_PER_PAGE, request.args.get("page"))
    page = ShufflePage(participant, browser.host, history, paging)
    return render_template("history/shoes.html", page=page)


@blueprint.get("/check.py")
def script() -> Response:
    return send_file(check.__file__, mimetype="text/x-python", as_attachment=True)
