import csv
import io
import re
import tempfile
from unittest.mock import Mock

import openpyxl
import pytest

from hotseat_blackjack.web import standings as chart


def play_rounds(players, rounds):
    players.finish_round()
    for _ in range(rounds - 1):
        players.play_again()
        players.finish_round()


def exported(players):
    return players.client.get("/history.json").json


def csv_rows(players):
    body = players.client.get("/history.csv").data
    assert body.startswith(b"\xef\xbb\xbfround,")
    return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline="")))


def test_without_a_table_the_history_is_empty(players):
    assert (exported(players)["rounds"], exported(players)["shoes"], csv_rows(players)) == (
        [],
        [],
        [],
    )
    assert "No round" in players.look("/history").text()
    assert "No shoe" in players.look("/verify").text()


def test_a_round_is_recorded_when_it_ends_and_not_before(seated):
    players = seated("T6", "T9", "T7", draws="K")
    players.hit()
    assert exported(players)["rounds"] == []
    assert [(shoe["key"], shoe["dealt"]) for shoe in exported(players)["shoes"]] == [(None, [])]
    players.stay()
    [round] = exported(players)["rounds"]
    assert [(hand["moves"], hand["outcome"]) for hand in round["hands"]] == [
        (["hit"], "bust"),
        (["stay"], "win"),
    ]
    assert exported(players)["shoes"][0]["dealt"] == ["TS", "TH", "TD", "6S", "9S", "7S", "KS"]
    page = players.look("/history")
    assert "Round 1 shoe 1, stacked Bo wins: 19 is closest to 21." in page.text("[data-round]")
    assert [cell.text for cell in page.soup.select(".totals tbody td")][:10] == list("0010010001")
    assert "cannot be checked" in players.look("/verify").text("[data-shoe]")


def test_rounds_and_shoes_are_paged_newest_first(players):
    players.start()
    play_rounds(players, 12)
    wins = players.page.values("data-wins")
    assert [round["number"] for round in exported(players)["rounds"]] == list(range(1, 13))
    assert players.look("/history").values("data-round") == [str(n) for n in range(12, 2, -1)]
    assert [b.text for b in players.page.soup.select(".legend b")] == wins
    assert players.look("/history?page=2").values("data-round") == ["2", "1"]
    assert players.look("/verify?page=3").values("data-shoe") == ["2", "1"]
    assert len(players.page.soup.select(".passed")) == 2
    assert [players.look(f"/history?page={page}").status for page in (0, 3, "x")] == [404] * 3


def test_the_chart_shows_only_the_latest_rounds(players, monkeypatch):
    monkeypatch.setattr(chart, "ROUNDS", 3)
    players.start()
    play_rounds(players, 5)
    page = players.look("/history")
    assert page.text("figcaption") == "Wins over rounds 3 to 5"
    assert [len(points.split()) for points in page.values("points", ".plot")] == [4, 4, 4]
    rounds = exported(players)["rounds"][2:]
    wins = sum(round["dealer"]["outcome"] == "win" for round in rounds)
    assert page.text(".legend li:last-child") == f"Dealer {wins}"
    assert "Dealer goes from" in page.soup.select_one(".plot svg")["aria-label"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@a", "'@a"),
        ("-a", "'-a"),
        ("＝A1", "'＝A1"),
        ("007", "'007"),
        ("1/2", "'1/2"),
        ("True", "'True"),
        ("May 5", "'May 5"),
        ("May", "May"),
        *(
            (name, f"'{name}")
            for name in ("March1", "1 Jan", "3 pm", "3p", "1-Mar-24", "€5", "#N/A")
        ),
        ("Player 1", "Player 1"),
        ('Zoë, "Z"', 'Zoë, "Z"'),
        ("2Pac", "2Pac"),
    ],
)
def test_in_the_csv_names_stay_text_and_losses_stay_numbers(seated, name, cell):
    players = seated("T6", "T7", rules="casino", name1=name)
    players.bet(10)
    players.stay()
    player, dealer = csv_rows(players)
    assert (player["name"], player["cards"], player["net"]) == (cell, "10S 6S", "-10")
    assert (dealer["seat"], dealer["total"]) == ("dealer", "17")


FORMULAS = ["=1+1", "x;=1+1;", "x,=1+1,", 'x;"=1+1";', "x; +A1", "x;＝A1", "=1;-2,@3", '"=1+1']


@pytest.mark.parametrize("name", FORMULAS)
def test_no_cell_of_the_csv_is_a_formula_however_it_is_split(seated, name):
    text = seated("AK", "T7", name1=name).client.get("/history.csv").text
    cells = re.split("[,;\t]", text)
    for separator in ",;\t":
        cells += [
            cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row
        ]
    assert [cell for cell in cells if re.match('[ "]*[-=＝+@]', cell)] == []


def sheets(players):
    return openpyxl.load_workbook(io.BytesIO(players.client.get("/history.xlsx").data)).worksheets


def test_the_workbook_has_the_rows_of_the_csv(players):
    players.start(rules="casino")
    for _ in range(3):
        players.bet(5, 7)
        players.finish_round()
    heading, *rows = sheets(players)[0].values
    as_text = [["" if value is None else str(value) for value in row] for row in rows]
    assert [dict(zip(heading, row, strict=True)) for row in as_text] == csv_rows(players)


def test_numbers_in_the_workbook_are_numbers(seated):
    players = seated("AK", "T7", rules="casino")
    players.bet(5)
    heading, player, _ = sheets(players)[0].values
    row = dict(zip(heading, player, strict=True))
    assert [row[name] for name in ("round", "total", "insurance", "net")] == [1, 21, 0, 7.5]


@pytest.mark.parametrize("name", [*FORMULAS, "{=1+1}", "007", "mailto:a", "<r>&</r>", "李"])
def test_a_name_in_the_workbook_is_text_and_unchanged(seated, name):
    cell = sheets(seated("AK", "T7", name1=name))[0]["C2"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (name, "s", None)


def test_rows_that_a_sheet_cannot_hold_go_on_in_the_next(seated, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.web.history.exports._ROWS_PER_SHEET", 2)
    names = [[cell.value for cell in sheet["C"]] for sheet in sheets(seated("AK", "95", "T7"))]
    assert names == [["name", "Ada", "Bo"], ["name", "Dealer"]]


def test_without_a_table_the_workbook_has_only_its_heading(players):
    assert sheets(players)[0].max_row == 1


def test_a_workbook_that_is_not_read_to_its_end_leaves_no_file(seated, monkeypatch, tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setattr("hotseat_blackjack.web.history.exports._BYTES_PER_CHUNK", 10)
    seated("AK", "T7").client.get("/history.xlsx").close()
    assert list(folder.iterdir()) == []


def test_the_workbook_is_the_first_download(seated):
    assert seated("AK", "T7").look("/history").values("href", ".links")[0] == "/history.xlsx"


@pytest.mark.parametrize("path", ["/history.csv", "/history.json"])
def test_exports_read_the_history_only_as_it_is_sent(players, monkeypatch, path):
    monkeypatch.setattr("hotseat_blackjack.store.history._BATCH", 1)
    monkeypatch.setattr("hotseat_blackjack.web.history.exports._PIECES_PER_CHUNK", 1)
    players.start()
    play_rounds(players, 8)
    store = players.client.application.session_interface.store
    monkeypatch.setattr(store, "read_log", Mock(wraps=store.read_log))
    response = players.client.get(path)
    assert store.read_log.call_count == 1
    assert response.data
    assert store.read_log.call_count >= 8


def test_shuffle_now_reveals_a_key_that_was_secret_until_then(players):
    players.start(penetration=75)
    players.finish_round()
    paths = ("/", "/history", "/history.json", "/history.csv", "/verify", "/rules", "/new")
    said_before = " ".join(players.client.get(path).text for path in paths)
    [fingerprint] = players.page.values("data-fingerprint")

    assert players.submit("shuffle").offered == {"play-again"}
    [shoe] = exported(players)["shoes"]
    assert shoe["fingerprint"] == fingerprint
    assert shoe["key"] not in said_before
    assert shoe["key"] in players.look("/verify").text("[data-shoe]")
    players.look()
    assert players.play_again().values("data-fingerprint") != [fingerprint]
    assert len(exported(players)["shoes"]) == 2


@pytest.mark.parametrize(
    ("values", "scale", "view_box"),
    [
        ([0, 0], [0, 1], "0 -1 1 1"),
        ([0, -30], [-30, -20, -10, 0], "0 0 1 30"),
        ([1, -500], [-600, -400, -200, 0, 200], "0 -200 1 800"),
        ([0, 7], [0, 2, 4, 6, 8], "0 -8 1 8"),
    ],
)
def test_the_charts_scale_has_even_steps_through_zero(values, scale, view_box):
    drawn = chart.Chart(
        range(1, 2), [chart.Line(0, "Ada", dict(enumerate(values)))], [], "", str, 1
    )
    assert list(drawn.scale) == scale
    assert drawn.view_box == view_box
