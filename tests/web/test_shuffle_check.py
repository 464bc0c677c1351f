"""The page and the script both check the cards that lay in the hands."""

import copy
import json
import subprocess
import sys
from itertools import combinations, count
from pathlib import Path

import pytest

from helpers.tables import key
from hotseat_blackjack.check import WORDING, Problem, check_shoe, in_english, report
from hotseat_blackjack.engine.casino.payouts import BLACKJACK_PAYOUTS
from hotseat_blackjack.engine.hands import dealer_must_draw
from hotseat_blackjack.engine.table import Table

# Five seats each: one deck that ran dry, and a casino shoe with a resplit.
FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1" / "complete" / "expected.json"
EXPORTS = {n: json.loads(FORMAT_1.read_bytes())[n]["export"] for n in ("ran-dry", "resplit")}


def failures(export):
    return " ".join(line for passed, line in report(export) if passed is False)


def edits(round):
    """The round with each card changed or missing, a card added, and each two swapped."""

    def hands_of(edited):
        return [hand["cards"] for hand in (*edited["hands"], edited["dealer"])]

    places = [(h, c) for h, cards in enumerate(hands_of(round)) for c in range(len(cards))]
    for hand, card in places:
        changed, missing, added = (copy.deepcopy(round) for _ in range(3))
        hands_of(changed)[hand][card] = "AS" if hands_of(round)[hand][card] != "AS" else "KS"
        hands_of(missing)[hand].pop(card)
        hands_of(added)[hand].append("2C")
        yield from (changed, missing, added)
    for (a, b), (c, d) in combinations(places, 2):
        swapped = copy.deepcopy(round)
        hands = hands_of(swapped)
        hands[a][b], hands[c][d] = hands[c][d], hands[a][b]
        if swapped != round:
            yield swapped


@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
def test_any_changed_swapped_added_or_missing_card_fails_and_names_its_round(export):
    assert next(report(export))[0] is True
    for index, round in enumerate(export["rounds"]):
        for edited in edits(round) if round["shoe"] == 1 else ():
            rounds = [*export["rounds"][:index], edited, *export["rounds"][index + 1 :]]
            assert f"Round {round['number']} has cards" in failures(export | {"rounds": rounds})


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda export: export["shoes"][0].update(key="00" * 32), "does not fit the fingerprint"),
        (lambda export: export["shoes"][0]["dealt"].pop(), "list of the cards"),
        (lambda export: export["shoes"][0].update(discards=0), "list of the cards"),
        (lambda export: export["rounds"].pop(1), "Round 2 is missing"),
        (lambda export: export["rounds"][0]["hands"].pop(), "Round 1 has cards"),
        (lambda export: export["rounds"][0]["hands"].clear(), "Round 1 cannot be dealt"),
        (lambda export: export["shoes"].pop(0), "Round 1: its shoe is missing"),
    ],
)
def test_other_edits_fail(edit, complaint):
    export = copy.deepcopy(EXPORTS["ran-dry"])
    edit(export)
    assert complaint in failures(export)


@pytest.fixture
def run_script(players, tmp_path):
    with players.client.get("/check.py") as script:
        (tmp_path / "check.py").write_bytes(script.data)

    def run(export):
        (tmp_path / "export.json").write_text(export)
        # -S hides every installed package, this one included.
        command = [sys.executable, "-S", "check.py", "export.json"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        return result.returncode, result.stdout + result.stderr

    return run


def test_the_script_succeeds_only_if_it_checked_something(players, run_script):
    assert run_script(json.dumps(EXPORTS["resplit"]))[0] == 0
    players.start(rules="casino")
    for export, complaint in [
        (players.client.get("/history.json").text, "Nothing was checked"),
        ('{"format": 1, "rounds": [', "not a whole JSON export"),
        ("[" * 100_000, "nested too deeply"),
    ]:
        status, output = run_script(export)
        assert (status, complaint in output, "Traceback" in output) == (1, True, False)


def swap_every_drawn_card(monkeypatch):
    draw = Table._next_card

    def five_of_spades(table):
        card, *after = draw(table)
        return "5S" if len(table.round.dealer.cards) >= 2 else card, *after

    monkeypatch.setattr(Table, "_next_card", five_of_spades)


def draw_on_17(monkeypatch):
    monkeypatch.setattr(
        "hotseat_blackjack.engine.table.dealer_must_draw",
        lambda total, *rest: dealer_must_draw(total - 3, *rest),
    )


@pytest.mark.parametrize("cheat", [None, swap_every_drawn_card, draw_on_17])
def test_a_cheating_dealer_is_caught_by_both(players, run_script, monkeypatch, cheat):
    keys = map(key, count())
    for module in ("game.game", "web.setup"):
        monkeypatch.setattr(f"hotseat_blackjack.{module}.new_key", lambda: next(keys))
    if cheat:
        cheat(monkeypatch)
    players.start(name1="Ada", penetration=60)
    for _ in range(20):
        if "/verify" in players.finish_round().values("href", ".talk"):
            break
        players.play_again()

    status, output = run_script(players.client.get("/history.json").text)
    page = players.look("/verify")
    assert "/check.py" in page.values("href")
    assert page.text("[data-shoe] details").startswith("Round 1")
    assert page.text("[data-shoe] .who") == "Ada"
    assert (status, page.text(".passed") is None) == ((1, True) if cheat else (0, False))
    if cheat:
        assert page.text(".problems").removeprefix("✕ ") in output


def test_a_dealer_who_pays_short_is_caught_by_both(players, run_script, monkeypatch):
    keys = map(key, count())
    for module in ("game.game", "web.setup"):
        monkeypatch.setattr(f"hotseat_blackjack.{module}.new_key", lambda: next(keys))
    monkeypatch.setitem(BLACKJACK_PAYOUTS, "3:2", (6, 5))
    players.start(rules="casino", penetration=0)
    while "blackjack" not in players.page.values("data-outcome"):
        players.bet(10, 10)
        players.finish_round()

    status, output = run_script(players.client.get("/history.json").text)
    page = players.look("/verify")
    assert (status, "has a gain or loss" in output) == (1, True)
    assert page.text(".problems").removeprefix("✕ ") in output
    assert page.text("[data-shoe] summary").endswith("differs")


@pytest.mark.parametrize("code", WORDING)
def test_the_page_has_a_sentence_for_every_problem(players, monkeypatch, code):
    problem = Problem(code, None if code in ("key", "dealt") else 7)
    monkeypatch.setattr(
        "hotseat_blackjack.web.history.shoes.check_shoe",
        lambda *shoe: check_shoe(*shoe)._replace(problems=[problem]),
    )
    players.start()
    players.finish_round()
    assert players.look("/verify").text(".problems") == f"✕ {in_english([problem])}"
