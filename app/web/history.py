"""The routes that look back: the history, its exports, and the finished shoes."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from flask import Blueprint, Response

from ..narration import Narrator
from ..store.history import History
from . import current, rates
from .chart import standings_chart
from .exports import csv_export, json_export
from .notices import current_notice
from .paging import requested_page
from .rendering import render
from .shoe_check import check_shoe

ROUNDS_PER_PAGE = 10
SHOES_PER_PAGE = 5

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def show_history() -> str:
    history = current.history()
    if history is None:
        return render("history.html", notice=current_notice())
    view = history.sitting.table.view()
    page = requested_page(history.all_rounds, ROUNDS_PER_PAGE)
    records = list(history.rounds(page.positions))
    return render(
        "history.html",
        view=view,
        chart=standings_chart(history),
        rounds=[(r, Narrator(view.names, r.round).results()) for r in reversed(records)],
        page=page,
    )


@blueprint.get("/history.json")
def export_json() -> Response:
    return _download(json_export, "json", "application/json")


@blueprint.get("/history.csv")
def export_csv() -> Response:
    return _download(csv_export, "csv", "text/csv")


@blueprint.get("/verify")
def show_shoes() -> str:
    history = current.history()
    if history is None:
        return render("verify.html", notice=current_notice())
    page = requested_page(history.all_shoes, SHOES_PER_PAGE)
    return render(
        "verify.html",
        view=history.sitting.table.view(),
        turn=history.sitting.turn,
        checks=[check_shoe(shoe) for shoe in history.shoes(page.positions)][::-1],
        page=page,
    )


def _download(
    export: Callable[[History | None], Iterator[bytes]], extension: str, mimetype: str
) -> Response:
    history = current.history()
    rates.count_export()
    chunks = export(history)
    if history and len(history.all_rounds) >= rates.LONG_EXPORT_ROUNDS:
        chunks = rates.as_long_export(chunks)
    # The heading and the first rounds are made now, so that an early failure gets an error page.
    chunks = chain(list(islice(chunks, 2)), chunks)
    disposition = f"attachment; filename=blackjack-history.{extension}"
    return Response(chunks, mimetype=mimetype, headers={"Content-Disposition": disposition})
