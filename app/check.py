"""Checks the shuffles in a JSON export of Hotseat Blackjack: python check.py FILE

From each finished shoe's key it deals the rounds again, following the players' recorded moves and
the dealer's fixed rules, and compares every hand with the one that lay on the table. It needs only
Python's standard library. The status is 0 only if something was checked and all is well.
"""

from __future__ import annotations

import hashlib
import hmac
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

RANKS, SUITS = "A23456789TJQK", "SHDC"
Json = dict[str, Any]


class Drawn(NamedTuple):
    place: int
    """In the shoe, from 1."""
    card: str


class CardCheck(NamedTuple):
    due: Drawn | None
    """What the key gives; None for a card too many."""
    held: str | None
    """What lay in the hand; None for a card too few."""

    @property
    def matches(self) -> bool:
        return self.due is not None and self.due.card == self.held


class HandCheck(NamedTuple):
    name: str
    cards: list[CardCheck]


class RoundCheck(NamedTuple):
    number: int
    hands: list[HandCheck]

    @property
    def wrong_hands(self) -> list[HandCheck]:
        return [hand for hand in self.hands if not all(card.matches for card in hand.cards)]


class ShoeCheck(NamedTuple):
    problems: list[str]
    rounds: list[RoundCheck]
    dealt: int
    undealt: list[str]


class Shoe:
    """The cards in the order that follows from a key."""

    def __init__(self, key: bytes, decks: int) -> None:
        self.key = key
        self.order = self.shuffled(range(52 * decks), "0")
        self.dealt = 0
        self.before_round = 0
        self.discards = 0

    def shuffled(self, numbers: Iterable[int], prefix: str) -> list[int]:
        return sorted(
            numbers, key=lambda i: hmac.digest(self.key, f"{prefix}:{i}".encode(), "sha256")
        )

    def draw(self) -> Drawn:
        if self.dealt == len(self.order):
            self.discards = self.before_round
            self.order += self.shuffled(self.order[: self.discards], "1")
        self.dealt += 1
        return Drawn(self.dealt, face(self.order[self.dealt - 1]))


def face(number: int) -> str:
    return RANKS[number % 13] + SUITS[number % 52 // 13]


def total(hand: list[Drawn]) -> tuple[int, bool]:
    """The hand's total, and whether an ace counts 11 in it."""
    points = [min(RANKS.index(drawn.card[0]) + 1, 10) for drawn in hand]
    soft = 1 in points and sum(points) <= 11
    return sum(points) + 10 * soft, soft


class Seat(NamedTuple):
    recorded: list[Json]
    hands: list[list[Drawn]]

    @property
    def has_blackjack(self) -> bool:
        return [(len(hand), total(hand)[0]) for hand in self.hands] == [(2, 21)]

    @property
    def is_live(self) -> bool:
        """Whether a casino dealer has a hand here to beat."""
        is_settled = self.has_blackjack or "surrender" in self.recorded[0]["moves"]
        return not is_settled and any(total(hand)[0] <= 21 for hand in self.hands)


def play_seat(shoe: Shoe, first: list[Drawn], recorded: list[Json]) -> list[list[Drawn]]:
    """The hands that a seat's first two cards become through its recorded moves."""
    hands = [first]
    # A split inserts a hand straight after the one being played, so the loop comes to it next.
    for index, hand in enumerate(hands):
        if len(hand) == 1:
            hand.append(shoe.draw())
        for move in recorded[index]["moves"] if index < len(recorded) else ():
            if move == "split":
                hands.insert(index + 1, [hand.pop()])
            if move in ("hit", "double", "split"):
                hand.append(shoe.draw())
    return hands


def play_dealer(shoe: Shoe, dealer: list[Drawn], seats: list[Seat], rules: Json) -> None:
    totals = [total(hand)[0] for seat in seats for hand in seat.hands]
    if rules["name"] == "classic":
        plays = 21 not in totals and min(totals) < 21
    else:
        plays = any(seat.is_live for seat in seats)
        could_tie = total(dealer)[0] >= 10 and any(seat.has_blackjack for seat in seats)
        insured = any("insure" in seat.recorded[0]["moves"] for seat in seats)
        if len(dealer) == 1 and (could_tie or insured):  # a table with no hole card
            dealer.append(shoe.draw())
    also_draws_on = (17, True) if rules.get("hits_soft_17") else None
    while plays and (total(dealer)[0] < 17 or total(dealer) == also_draws_on):
        dealer.append(shoe.draw())


def check_round(shoe: Shoe, round: Json, rules: Json) -> RoundCheck:
    shoe.before_round = shoe.dealt
    numbers = sorted({hand["seat"] for hand in round["hands"]})
    recorded = [[hand for hand in round["hands"] if hand["seat"] == n] for n in numbers]
    firsts = [[shoe.draw()] for _ in numbers]
    dealer = [shoe.draw()]
    for hand in (*firsts, dealer) if rules.get("hole_card", True) else firsts:
        hand.append(shoe.draw())
    seats = [Seat(r, play_seat(shoe, firsts[n], r)) for n, r in enumerate(recorded)]
    play_dealer(shoe, dealer, seats, rules)

    hands = [
        compare(seat.recorded[0]["name"], due or [], held["cards"] if held else [])
        for seat in seats
        for due, held in zip_longest(seat.hands, seat.recorded)
    ]
    return RoundCheck(
        round["number"], [*hands, compare("Dealer", dealer, round["dealer"]["cards"])]
    )


def compare(name: str, due: list[Drawn], held: list[str]) -> HandCheck:
    return HandCheck(name, [CardCheck(*pair) for pair in zip_longest(due, held)])


def check_shoe(record: Json, rounds: Iterable[Json], rules: Json) -> ShoeCheck:
    """`record` is a finished shoe of an export, and `rounds` are the ones that it dealt."""
    key = bytes.fromhex(record["key"])
    shoe, checks, problems = Shoe(key, record["decks"]), [], []
    if hashlib.sha256(key).hexdigest() != record["fingerprint"]:
        problems.append("The key does not fit the fingerprint.")
    for round in rounds:
        try:
            checks.append(check_round(shoe, round, rules))
        except (LookupError, ValueError):
            problems.append(f"Round {round['number']} cannot be dealt as it is recorded.")
            break
        if checks[-1].wrong_hands:
            problems.append(f"Round {round['number']} has cards that the key does not give.")
    cards = [face(number) for number in shoe.order]
    listed = (list(record["dealt"]), record["discards"])
    if not problems and (cards[: shoe.dealt], shoe.discards) != listed:
        problems.append("Its list of the cards dealt is not what its rounds took.")
    return ShoeCheck(problems, checks, shoe.dealt, cards[shoe.dealt :])


def report(export: Json) -> Iterator[tuple[bool | None, str]]:
    """Lines to print, each with whether it is a pass, a failure, or neither."""
    by_shoe: dict[int, list[Json]] = {shoe["number"]: [] for shoe in export["shoes"]}
    missing, due = set(export.get("unreadable_rounds", ())), 1
    for round in export["rounds"]:
        missing.update(range(due, round["number"]))
        due = round["number"] + 1
        if round["shoe"] in by_shoe:
            by_shoe[round["shoe"]].append(round)
        else:
            yield False, f"Round {round['number']}: its shoe is missing."
    for number in sorted(missing):
        yield False, f"Round {number} is missing."
    for shoe in export["shoes"]:
        name = f"Shoe {shoe['number']} {shoe['fingerprint']}"
        if shoe["stacked"] and shoe["number"] == 1:
            yield None, f"{name}: not checked, as it was stacked."
        elif shoe["key"] is None and shoe is export["shoes"][-1]:
            yield None, f"{name}: not checked, as it is still in play."
        else:
            check = check_shoe(shoe, by_shoe[shoe["number"]], export["rules"])
            yield not check.problems, f"{name}: {' '.join(check.problems) or 'ok'}"


def main(arguments: list[str]) -> str | None:
    """What is wrong, if anything."""
    if len(arguments) != 1:
        return "Usage: python check.py FILE"
    try:
        lines = list(report(json.loads(Path(arguments[0]).read_bytes())))
    except OSError as error:
        return f"Cannot read the file: {error.strerror}."
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        return f"That is not a whole JSON export of this game ({type(error).__name__})."
    for _, line in lines:
        print(line.encode("unicode_escape").decode())  # the file's text must not drive a terminal
    results = {passed for passed, _ in lines}
    if False in results:
        return "The check failed."
    return None if True in results else "Nothing was checked: there is no finished, unstacked shoe."


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
