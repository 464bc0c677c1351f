"""The coach against the reference rows. Run this file to print the worst errors in a folder."""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from helpers.tables import casino, classic
from hotseat_blackjack.coach import advise
from hotseat_blackjack.coach.dealer import final_totals
from hotseat_blackjack.engine import Hand

FIXTURES = Path(__file__).parent.parent / "fixtures" / "odds"
RANKS = "A23456789T"
TOLERANCES = {"exact": 1e-9, "resplit": 0.005, "earlier seat": 0.02}


def rows(folder, name):
    return list(csv.DictReader((folder / f"{name}.csv").read_text().splitlines()))


def casino_view(row, max_hands):
    """A row's position. Depleted rows give the unseen cards; they are put into the view."""
    hand, up_card = row["hand"], row["upcard"]
    options = {"decks": int(row.get("decks", 8)), "hits_soft_17": row["h17"] == "1"}
    table = casino("23" if len(hand) > 2 else hand, up_card + "7", max_hands=max_hands, **options)
    view = (table.play("decline") if up_card == "A" else table).view()
    if "nA" not in row:
        return view
    held = replace(view.round.active_hand, cards=tuple(rank + "S" for rank in hand))
    return replace(
        view,
        round=view.round.with_hands(view.round.turn, held),
        shoe=replace(view.shoe, unseen=tuple(int(row[f"n{rank}"]) for rank in RANKS)),
    )


def casino_errors(folder, name):
    columns = {"stand": "stay", "hit": "hit", "double": "double", "split_once": "split"}
    for row in rows(folder, name):
        if Hand(tuple(rank + "S" for rank in row["hand"])).is_21:
            continue  # stays by itself, so there is nothing to advise
        advice = advise(casino_view(row, max_hands=2))
        assert not advice.approximate
        for column, move in columns.items():
            if row[column]:
                yield "exact", advice.values[move] - float(row[column]), row
        if row["split_once"]:
            better = max(float(row["split_once"]), float(row["split_to_four"]))
            yield "resplit", advise(casino_view(row, max_hands=4)).values["split"] - better, row


def classic_errors(folder, name):
    for row in rows(folder, name):
        table = classic(row["first"], row["second"], row["upcard"] + "7", decks=int(row["decks"]))
        first, second = advise(table.view()), advise(table.play("stay").view())
        assert (bool(first.approximate), bool(second.approximate)) == (True, False)
        for move in ("hit", "stay"):
            yield "earlier seat", first.values[move] - float(row[f"first_{move}"]), row
            yield "exact", second.values[move] - float(row[f"second_{move}"]), row


def dealer_errors(folder, name):
    for row in rows(folder, name):
        up_card = RANKS.index(row["upcard"]) + 1
        shoe = np.array([[4] * 9 + [16]]) * int(row["decks"])
        shoe[0, up_card - 1] -= 1
        [chances] = final_totals(shoe, up_card, row["h17"] == "1")
        for chance, column in zip(
            chances, ["p17", "p18", "p19", "p20", "p21", "bust"], strict=True
        ):
            yield "exact", chance - float(row[column]), row


FILES = {
    "casino_two_cards": casino_errors,
    "casino_depleted": casino_errors,
    "classic_two_seats": classic_errors,
    "dealer_totals": dealer_errors,
}


@pytest.mark.parametrize("name", FILES)
def test_the_coach_agrees_with_the_reference(name):
    errors = list(FILES[name](FIXTURES, name))
    assert len(errors) > 150
    assert [
        (kind, error, row) for kind, error, row in errors if not abs(error) <= TOLERANCES[kind]
    ] == []


if __name__ == "__main__":
    for name, errors in FILES.items():
        worst = defaultdict(float)
        for kind, error, _ in errors(Path(sys.argv[1]), name):
            worst[kind] = max(worst[kind], abs(error))
        print(name, ", ".join(f"{kind} {error:.2g}" for kind, error in worst.items()))
