"""The check works out every result for itself, and survives any file."""

import copy
import json
from pathlib import Path

import pytest

from helpers.scale import scaled
from helpers.tables import casino, classic, played
from hotseat_blackjack.check import ON_TRUST, Problem, Shoe, check_results, main, report
from hotseat_blackjack.game.records import RoundRecord
from hotseat_blackjack.web.history.entries import round_entry, rules_entry

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = {
    f"{path.parent.name}-{name}": sample["export"]
    for path in sorted(FIXTURES.rglob("expected.json"))
    for name, sample in json.loads(path.read_bytes()).items()
}
CLASSIC, CASINO = RELEASED["complete-ran-dry"], RELEASED["complete-resplit"]
OUTCOMES = ("blackjack", "win", "tie", "push", "lose", "bust", "surrender", None)
NO_HOLE = {"hole_card": False}


def failures(export):
    return " ".join(line for passed, line in report(export) if passed is False)


def changed_results(round):
    """The round with one result changed, each time with the code of the problem."""
    for place, hand in enumerate([*round["hands"], round["dealer"]]):
        changes = [("outcome", other) for other in OUTCOMES if other != hand["outcome"]]
        changes.append(("total", hand["total"] + 1))
        changes += [(name, hand[name] + 0.01) for name in ("net", "insurance") if name in hand]
        for field, value in changes:
            edited = copy.deepcopy(round)
            [*edited["hands"], edited["dealer"]][place][field] = value
            yield edited, "stake" if field == "insurance" else field


@pytest.mark.parametrize("export", RELEASED.values(), ids=RELEASED)
def test_a_released_export_passes_until_any_result_is_changed(export):
    assert failures(export) == ""
    for index, round in enumerate(export["rounds"][: scaled(1, 3)]):
        for edited, _ in changed_results(round):
            rounds = [*export["rounds"][:index], edited, *export["rounds"][index + 1 :]]
            assert f"Round {round['number']} has a" in failures(export | {"rounds": rounds})


@pytest.mark.parametrize(
    ("table", "moves", "nets"),
    [
        (classic("AK", "95", "AQ"), "", []),
        (classic("56", "TT", "T7", draws="T"), "hit", []),
        (classic("T6", "97", "T6", draws="KQ"), "hit hit", []),
        (classic("T9", "9T", "T6", draws="8"), "stay stay", []),
        (classic("AK", "95", "T6", draws="75", twenty_one="stays"), "hit", []),
        (casino("AK", "T7", bet=5), "", [7.5]),
        (casino("AK", "T7", bet=1, payout="6:5"), "", [1.2]),
        (casino("AK", "AQ"), "decline", [0]),
        (casino("AK", "AQ"), "insure", [10]),
        (casino("AK", "A5"), "insure", [10]),
        (casino("AK", "A5", payout="6:5"), "insure", [7]),
        (casino("T9", "AK", bet=5), "insure", [0]),
        (casino("65", "T6", draws="K5"), "double", [0]),
        (casino("T6", "T6", draws="K"), "hit", [-10]),
        (casino("T6", "T7", bet=5), "surrender", [-2.5]),
        (casino("AA", "T8", draws="K9"), "split", [10, 10]),
        (casino("88", "A7", draws="3T9"), "insure split double stay", [15, -10]),
        # With no hole card, the dealer's second card here is the first to be drawn.
        (casino("65", "KK", draws="A", **NO_HOLE), "double", [-20]),
        (casino("88", "AT", draws="TQ", **NO_HOLE), "decline split stay stay", [-10, -10]),
        (casino("T6", "AK", draws="K", **NO_HOLE), "insure hit", [0]),
        (casino("T6", "AK", "KA", **NO_HOLE), "surrender", [-5, 0]),
    ],
)
def test_only_the_true_results_pass(table, moves, nets):
    table = played(table, moves)
    round, rules = round_entry(RoundRecord(table.round, 1), table), rules_entry(table)
    assert [hand["net"] for hand in round["hands"] if "net" in hand] == nets
    assert check_results(round, rules) == []
    for edited, code in changed_results(round):
        assert check_results(edited, rules) == [Problem(code, 1)]


def test_a_split_hand_cannot_have_a_bet_of_its_own():
    table = played(casino("AA", "T8", draws="K9"), "split")
    round = round_entry(RoundRecord(table.round, 1), table)
    round["hands"][1].update(bet=20, net=20)
    assert Problem("stake", 1) in check_results(round, rules_entry(table))


@pytest.fixture
def verdict_on(tmp_path):
    def run(content):
        path = tmp_path / "export.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main([str(path)])

    return run


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_saved_on_windows_is_read(verdict_on, encoding):
    text = json.dumps(CASINO | {"players": ["Zoë", "李"]}, indent=1, ensure_ascii=False)
    assert verdict_on(text.replace("\n", "\r\n").encode(encoding)) is None


@pytest.mark.parametrize(
    "content",
    [b"", b"[" * 100_000, b'{"a":' * 100_000, b"9" * 1_000_000, b"\xff\xfe\x00", b"[]", b"NaN"],
    ids=len,
)
def test_a_file_that_is_no_export_is_refused(verdict_on, content):
    assert "not a whole JSON export" in verdict_on(content)


def test_an_export_with_no_table_has_nothing_to_check(verdict_on):
    assert "Nothing was checked" in verdict_on({"format": 1, "rounds": [], "shoes": []})


HAND = ("rounds", 0, "hands", 0)
USED_FIELDS = [
    *[(name,) for name in ("rules", "players", "people", "rounds", "shoes")],
    *[("rules", name) for name in ("name", "payout", "hits_soft_17")],
    *[("shoes", 0, name) for name in CASINO["shoes"][0]],
    *[("rounds", 0, name) for name in ("number", "shoe", "hands", "dealer")],
    *[("rounds", 0, "dealer", name) for name in ("cards", "total", "outcome")],
    *[
        (*HAND, name)
        for name in ("seat", "hand", "name", "cards", "total", "moves", "bet", "insurance", "net")
    ],
    *[("rounds", 0), ("shoes", 0), HAND, (*HAND, "cards", 0)],
]


def with_value(export, path, value):
    export = holder = copy.deepcopy(export)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return export


@pytest.mark.parametrize("path", USED_FIELDS, ids=str)
def test_no_odd_value_passes_or_crashes(verdict_on, capsys, path):
    for value in (float("nan"), float("inf"), 10**400, -(10**9), "\x1b[2J\ud800", [[]], {}):
        verdict = verdict_on(with_value(CASINO, path, value))
        assert verdict
        assert (verdict + capsys.readouterr().out).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("shoes", 0, "decks"), 9),
        (("shoes", 0, "decks"), True),
        (("shoes", 0, "key"), None),
        (("shoes", 1, "number"), 1),
        (("rounds", 1, "number"), 1),
        (("unreadable_rounds",), ["2"]),
        (("rules", "twenty_one"), "loses"),
        ((*HAND, "moves"), ["hit"] * 1000),
        (("rounds", 0, "hands"), CLASSIC["rounds"][0]["hands"] * 100),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_field(verdict_on, path, value):
    assert f'"{path[-1]}" in' in verdict_on(with_value(CLASSIC, path, value))


def test_a_gap_is_one_line_however_wide():
    last = CLASSIC["rounds"][-1]["number"]
    export = with_value(CLASSIC, ("rounds", -1, "number"), 10**6)
    assert failures(export) == f"Rounds {last} to 999999 are missing."


def test_a_lost_last_round_is_missing():
    lost = CLASSIC["rounds"][-1]["number"] + 1
    assert failures(CLASSIC | {"unreadable_rounds": [lost]}) == f"Round {lost} is missing."


def test_the_discards_are_dealt_only_once():
    shoe = Shoe(bytes(32), decks=1)
    shoe.before_round = 10
    for _ in range(62):
        shoe.draw()
    with pytest.raises(IndexError):
        shoe.draw()


def swapped(export, index, *fields):
    """The export with those fields exchanged between the first and last hands of a round."""
    export = copy.deepcopy(export)
    first, *_, last = export["rounds"][index]["hands"]
    for field in fields:
        first[field], last[field] = last[field], first[field]
    return export


FIVE_SEATS = RELEASED["format-3-ran-dry"]


@pytest.mark.parametrize(
    ("export", "index", "fields"),
    [
        (CLASSIC, 1, ["name"]),
        (CASINO, 0, ["name"]),
        (FIVE_SEATS, 1, ["name"]),
        (FIVE_SEATS, 1, ["player"]),
        (FIVE_SEATS, 0, ["name", "player"]),
        (RELEASED["format-3-even-money"], 0, ["seat"]),
    ],
)
def test_swapped_players_fail(export, index, fields):
    assert f"Round {index + 1} has players in seats" in failures(swapped(export, index, *fields))


def test_nobody_has_two_seats():
    export = copy.deepcopy(FIVE_SEATS)
    export["rounds"][1]["hands"][1].update(player=1, name="Zoë")
    assert "Round 2 has players in seats" in failures(export)


def test_a_split_hand_stays_with_its_player():
    export = copy.deepcopy(RELEASED["format-3-coached-18"])
    export["rounds"][0]["hands"][1].update(player=2, name="Player 2")
    assert "Round 1 has players in seats" in failures(export)


def test_the_lists_of_players_must_agree(verdict_on):
    assert "do not agree" in verdict_on(FIVE_SEATS | {"players": FIVE_SEATS["players"][::-1]})


def test_a_swap_that_could_be_true_is_pointed_out(verdict_on, capsys):
    assert verdict_on(swapped(FIVE_SEATS, 1, "name", "player")) is None
    assert "Round 2: player 1 moves from seat 1 to seat 5." in capsys.readouterr().out


def test_the_script_says_what_it_takes_on_trust(verdict_on, capsys):
    verdict_on(FIVE_SEATS)
    assert [line for line in capsys.readouterr().out.splitlines() if "trust" in line] == [ON_TRUST]


@pytest.mark.parametrize("rules", ["classic", "casino"])
def test_leaving_joining_returning_and_renaming_pass(players, rules):
    players.start(rules=rules, name1="Ada", name2="Bo", penetration=0)
    for action, fields, seats in [
        ("join", {"name": "Cy"}, 2),
        ("leave", {"seat": 1}, 3),
        ("join", {"name": "Ada"}, 2),
        ("rename", {"seat": 1, "name": "Di"}, 3),
        ("rename", {"seat": 2, "name": "Bo"}, 3),
    ]:
        if rules == "casino":
            players.bet(*[10] * seats)
        players.finish_round()
        players.submit(action, **fields)
        if rules == "classic":
            players.play_again()
    export = players.client.get("/history.json").json
    assert export["players"] == ["Di", "Bo", "Ada"]
    assert failures(export) == ""
    assert players.look("/verify").text(".problems") is None
