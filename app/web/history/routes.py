from collections.abc import Callable, Iterator
from itertools import chain, islice
from logging import Logger

from flask import Blueprint, Response, abort, current_app, render_template, request

from ...store.base import StoreError
from ...store.history import History
from ...store.stored_session import ConflictError
from .. import current, queues, rates
from ..logs import BrokenOffError
from ..names import shown_name
from ..paging import page_of
from .exports import csv_export, json_export, xlsx_export
from .page import ROUNDS_PER_PAGE, HistoryPage

blueprint = Blueprint("history", __name__)

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORGOTTEN = "An export was broken off, as its game was forgotten."


@blueprint.get("/history")
def show() -> str:
    history = current.history()
    if history is None or not history.all_rounds:
        return render_template("history/empty.html")
    paging = page_of(history.all_rounds, ROUNDS_PER_PAGE, request.args.get("page"))
    page = HistoryPage(history, paging, shown_name)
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
    if problem := current.unreadable():
        raise problem
    history = current.history()
    rates.count_export()
    chunks = queues.one_at_a_time(export(history))
    if history and len(history.all_rounds) >= queues.LONG_EXPORT_ROUNDS:
        chunks = queues.as_long_export(chunks)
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
    """Once the status is sent, only a dropped connection can say that the file is not whole."""
    try:
        yield from chunks
    except ConflictError as error:
        logger.warning(_FORGOTTEN)
        raise BrokenOffError from error
    except StoreError as error:
        logger.error("An export was broken off, as the store failed: %s", error)
        raise BrokenOffError from error
