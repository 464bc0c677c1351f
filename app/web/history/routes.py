from collections.abc import Callable, Iterator
from itertools import chain, islice

from flask import Blueprint, Response, render_template, request

from ...store.history import History
from .. import current, queues, rates
from ..names import shown_name
from ..paging import page_of
from .exports import csv_export, json_export
from .page import ROUNDS_PER_PAGE, HistoryPage

blueprint = Blueprint("history", __name__)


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
    # The heading and the first rounds are made now, so that an early failure gets an error page.
    body = chain(list(islice(chunks, 2)), chunks)
    disposition = f"attachment; filename=blackjack-history.{extension}"
    response = Response(body, mimetype=mimetype, headers={"Content-Disposition": disposition})
    response.call_on_close(chunks.close)
    return response
