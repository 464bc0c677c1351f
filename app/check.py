"""Checks the shuffles in a JSON export of Hotseat Blackjack: python check.py FILE

From each finished shoe's key it deals the rounds again, following the players' recorded moves and
the dealer's fixed rules, and compares every hand with the one that lay on the table. It also works
out each total, outcome and net from the cards, and checks that the seats and names fit together.
It ends by saying what it took on trust. It needs only Python's standard library. The status is 0
only if a shuffle was checked and all is well.
"""

from __future__ import annotations

import hashlib
import hmac
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

RANKS, SUITS = "A23456789TJQK", "SHDC"
MOVES = ("hit", "stay", "double", "split", "surrender", "insure", "decline")
CHIP = 100  # payments are exact in hundredths
BLACKJACK_PAYS = {"3:2": 150, "6:5": 120}  # hundredths for each chip
MOST_SEATS, MOST_DECKS, MOST_HANDS = 5, 8, 20
MOST_IN_A_HAND = 30  # cards or moves: it is bust before then
HIGHEST_NUMBER = 10**12
WORDING = {
    "key": "The key does not fit the fingerprint.",
    "deal": "Round {round} cannot be dealt as it is recorded.",
    "cards": "Round {round} has cards that the key does not give.",
    "total": "Round {round} has a total that its cards do not make.",
    "outcome": "Round {round} has an outcome that the rules do not give.",
    "stake": "Round {round} has a bet or insurance that does not fit its moves.",
    "net": "Round {round} has a gain or loss that the rules do not give.",
    "seats": "Round {round} has players in seats that they cannot have had.",
    "dealt": "Its list of the cards dealt is not what its rounds took.",
}
ON_TRUST = (
    "Taken on trust: the rules, the opening bets, the moves, and who sat in which seat. "
    "The key fixes each seat's cards, but not who held them."
)
Json = dict[str, Any]
Test = Callable[[Any], bool]


class NotAnExportError(ValueError):
    """The file is not a valid export. The message says which part is wrong."""


class Problem(NamedTuple):
    code: str
    """One of those in WORDING."""
    round: int | None = None
    """None if it concerns the whole shoe."""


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
    problems: list[Problem]


class ShoeCheck(NamedTuple):
    problems: list[Problem]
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
        """Draw the next card. Raises IndexError once the discards have run out too."""
        if self.dealt == len(self.order) and not self.discards:
            self.discards = self.before_round
            self.order += self.shuffled(self.order[: self.discards], "1")
        self.dealt += 1
        return Drawn(self.dealt, face(self.order[self.dealt - 1]))


def face(number: int) -> str:
    return RANKS[number % 13] + SUITS[number % 52 // 13]


def card_total(cards: Iterable[str]) -> tuple[int, bool]:
    """Return the total, and whether an ace counts 11 in it."""
    points = [min(RANKS.index(card[0]) + 1, 10) for card in cards]
    soft = 1 in points and sum(points) <= 11
    return sum(points) + 10 * soft, soft


def total(hand: list[Drawn]) -> tuple[int, bool]:
    return card_total(drawn.card for drawn in hand)


class Seat(NamedTuple):
    recorded: list[Json]
    hands: list[list[Drawn]]

    @property
    def has_blackjack(self) -> bool:
        return [(len(hand), total(hand)[0]) for hand in self.hands] == [(2, 21)]

    @property
    def is_live(self) -> bool:
        """Say whether a casino dealer has a hand here to beat."""
        is_settled = self.has_blackjack or "surrender" in self.recorded[0]["moves"]
        return not is_settled and any(total(hand)[0] <= 21 for hand in self.hands)


def play_seat(shoe: Shoe, first: list[Drawn], recorded: list[Json]) -> list[list[Drawn]]:
    """Return the hands that a seat's first two cards become through its recorded moves."""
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
        is_won = 21 in totals and rules.get("twenty_one", "wins") == "wins"
        plays = not is_won and min(totals) <= 21
    else:
        plays = any(seat.is_live for seat in seats)
        could_tie = total(dealer)[0] >= 10 and any(seat.has_blackjack for seat in seats)
        insured = any("insure" in seat.recorded[0]["moves"] for seat in seats)
        if len(dealer) == 1 and (could_tie or insured):  # a table with no hole card
            dealer.append(shoe.draw())
    also_draws_on = (17, True) if rules.get("hits_soft_17") else None
    while plays and (total(dealer)[0] < 17 or total(dealer) == also_draws_on):
        dealer.append(shoe.draw())


def by_seat(round: Json) -> list[list[Json]]:
    numbers = sorted({hand["seat"] for hand in round["hands"]})
    return [[hand for hand in round["hands"] if hand["seat"] == n] for n in numbers]


def total_of(hand: Json) -> int:
    return card_total(hand["cards"])[0]


def is_21_in_two(hand: Json) -> bool:
    return len(hand["cards"]) == 2 and total_of(hand) == 21


def classic_outcome(hand: Json, all_hands: list[Json]) -> str:
    if total_of(hand) > 21:
        return "bust"
    standing = [points for points in map(total_of, all_hands) if points <= 21]
    if total_of(hand) < max(standing):
        return "lose"
    return "win" if standing.count(max(standing)) == 1 else "tie"


def casino_outcome(hand: Json, dealer: Json, was_split: bool) -> str:
    is_blackjack = is_21_in_two(hand) and not was_split
    if "surrender" in hand["moves"]:
        return "surrender"
    if total_of(hand) > 21:
        return "bust"
    if is_21_in_two(dealer):
        return "push" if is_blackjack else "lose"
    if is_blackjack:
        return "blackjack"
    if total_of(dealer) > 21 or total_of(hand) > total_of(dealer):
        return "win"
    return "push" if total_of(hand) == total_of(dealer) else "lose"


def casino_faults(seat: list[Json], dealer: Json, payout: str) -> Iterator[str]:
    """Return the codes for what is wrong with the results of one seat's hands."""
    pays = {"blackjack": BLACKJACK_PAYS[payout], "win": CHIP, "push": 0, "surrender": -CHIP // 2}
    # A hand's recorded bet includes its double, but splits and insurance go by the opening bet.
    opening_bet = seat[0]["bet"] // 2 if "double" in seat[0]["moves"] else seat[0]["bet"]
    for hand in seat:
        bet = 2 * opening_bet if "double" in hand["moves"] else opening_bet
        insurance = opening_bet * CHIP // 2 if "insure" in hand["moves"] else 0
        outcome = casino_outcome(hand, dealer, was_split=len(seat) > 1)
        net = bet * pays.get(outcome, -CHIP) + insurance * (2 if is_21_in_two(dealer) else -1)
        if hand["outcome"] != outcome:
            yield "outcome"
        if (hand["bet"], hand["insurance"]) != (bet, insurance / CHIP):
            yield "stake"
        if hand["net"] != net / CHIP:
            yield "net"


def player_of(hand: Json) -> int:
    """Return the hand's player number, or its seat if the export has no player numbers."""
    return int(hand["player" if "player" in hand else "seat"])


def is_seated_rightly(round: Json, rules: Json) -> bool:
    """Say whether the hands are in order, and seats and players match one to one."""
    seats = by_seat(round)
    places = [(hand["seat"], hand["hand"]) for hand in round["hands"]]
    if places != [(seat[0]["seat"], n + 1) for seat in seats for n in range(len(seat))]:
        return False
    sitting = {(hand["seat"], player_of(hand)) for hand in round["hands"]}
    if not len(sitting) == len(seats) == len({player for _, player in sitting}):
        return False
    if rules["name"] != "classic":
        return True
    # Here nobody sits out, and the first round is dealt before anyone can come or go.
    has_no_gap = all(seat <= len(seats) for seat, _ in sitting)
    return has_no_gap and (round["number"] > 1 or all(seat == player for seat, player in sitting))


def check_results(round: Json, rules: Json) -> list[Problem]:
    """Check a round's totals, outcomes and payments from its recorded cards. This needs no key."""
    dealer = round["dealer"]
    all_hands = [*round["hands"], dealer]
    codes = ["total" for hand in all_hands if hand["total"] != total_of(hand)]
    if rules["name"] == "classic":
        if any(hand["outcome"] != classic_outcome(hand, all_hands) for hand in all_hands):
            codes.append("outcome")
    else:
        if dealer["outcome"] is not None:  # it has a different one against each hand
            codes.append("outcome")
        for seat in by_seat(round):
            codes.extend(casino_faults(seat, dealer, rules["payout"]))
    if not is_seated_rightly(round, rules):
        codes.append("seats")
    return [Problem(code, round["number"]) for code in dict.fromkeys(codes)]


def check_round(shoe: Shoe, round: Json, rules: Json) -> RoundCheck:
    shoe.before_round = shoe.dealt
    recorded = by_seat(round)
    firsts = [[shoe.draw()] for _ in recorded]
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
    hands.append(compare("Dealer", dealer, round["dealer"]["cards"]))
    if all(card.matches for hand in hands for card in hand.cards):
        return RoundCheck(round["number"], hands, check_results(round, rules))
    return RoundCheck(round["number"], hands, [Problem("cards", round["number"])])


def compare(name: str, due: list[Drawn], held: list[str]) -> HandCheck:
    return HandCheck(name, [CardCheck(*pair) for pair in zip_longest(due, held)])


def check_shoe(record: Json, rounds: Iterable[Json], rules: Json) -> ShoeCheck:
    """Deal a finished shoe again from its key, and compare it with its recorded rounds."""
    key = bytes.fromhex(record["key"])
    shoe, checks, problems = Shoe(key, record["decks"]), [], []
    if hashlib.sha256(key).hexdigest() != record["fingerprint"]:
        problems.append(Problem("key"))
    for round in rounds:
        try:
            checks.append(check_round(shoe, round, rules))
        except (LookupError, ValueError):
            problems.append(Problem("deal", round["number"]))
            break
        problems.extend(checks[-1].problems)
    cards = [face(number) for number in shoe.order]
    listed = (list(record["dealt"]), record["discards"])
    if not problems and (cards[: shoe.dealt], shoe.discards) != listed:
        problems.append(Problem("dealt"))
    return ShoeCheck(problems, checks, shoe.dealt, cards[shoe.dealt :])


def whole(least: int, most: int) -> Test:
    return lambda value: type(value) is int and least <= value <= most


def one_of(*choices: object) -> Test:
    return lambda value: value in choices


def text_like(pattern: str) -> Test:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value) is not None


def list_of(test: Test, most: int = HIGHEST_NUMBER) -> Test:
    return lambda value: isinstance(value, list) and len(value) <= most and all(map(test, value))


def of_type(*types: type) -> Test:
    return lambda value: type(value) in types


def is_amount(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= HIGHEST_NUMBER  # false for NaN


is_number = whole(1, HIGHEST_NUMBER)
is_card = text_like(f"[{RANKS}][{SUITS}]")
is_32_bytes = text_like("[0-9a-f]{64}")
# Fields that an export may lack.
OPTIONAL = ("unreadable_rounds", "hits_soft_17", "hole_card", "twenty_one", "people")


def require(record: Any, where: str, **tests: Test) -> None:
    if not isinstance(record, dict):
        raise NotAnExportError(f"{where} is missing or is not an object")
    for field, test in tests.items():
        if not (test(record[field]) if field in record else field in OPTIONAL):
            raise NotAnExportError(f'"{field}" in {where} is missing or impossible')


def require_people(export: Json) -> None:
    names = list_of(of_type(str), MOST_SEATS)
    require(export, "the file", players=names, people=list_of(of_type(dict)))
    if "people" not in export:
        return
    taken: set[str] = set()
    seated = []
    for number, person in enumerate(export["people"], start=1):
        require(
            person,
            f'entry {number} of "people"',
            player=whole(number, number),
            name=lambda name: isinstance(name, str) and name not in taken,
            seat=lambda seat: seat is None or is_number(seat),
        )
        taken.add(person["name"])
        if person["seat"]:
            seated.append((person["seat"], person["name"]))
    if sorted(seated) != list(enumerate(export["players"], start=1)):
        raise NotAnExportError('"players" and "people" do not agree on who sits where')


def require_round(round: Json, where: str, is_casino: bool, people: list[Json] | None) -> None:
    require(round, where, shoe=is_number, hands=list_of(of_type(dict), MOST_HANDS))
    for hand in (*round["hands"], round.get("dealer")):
        require(
            hand,
            f"a hand of {where}",
            cards=list_of(is_card, MOST_IN_A_HAND),
            total=whole(0, HIGHEST_NUMBER),
            outcome=of_type(str, type(None)),
        )
    for hand in round["hands"]:
        moves = list_of(one_of(*MOVES), MOST_IN_A_HAND)
        require(
            hand, f"a hand of {where}", seat=whole(1, MOST_SEATS), name=of_type(str), moves=moves
        )
        require(hand, f"a hand of {where}", hand=whole(1, MOST_HANDS))
        if people is not None:
            known = whole(1, len(people))
            require(hand, f"a hand of {where}", player=known, seat=known)
        elif "player" in hand:
            raise NotAnExportError('"people" in the file is missing')
        if is_casino:
            require(hand, f"a hand of {where}", bet=is_number, insurance=is_amount, net=is_amount)


def require_shoe(shoe: Json, where: str, is_last: bool) -> None:
    require(
        shoe,
        where,
        fingerprint=is_32_bytes,
        key=lambda key: is_32_bytes(key) or (key is None and is_last),
        decks=whole(1, MOST_DECKS),
        stacked=of_type(bool),
        dealt=list_of(is_card),
        discards=whole(0, 52 * MOST_DECKS),
    )


def require_export(export: Any) -> None:
    """Validate every value that the check uses, so that none can crash it or keep it busy."""
    lists = list_of(of_type(dict))
    require(export, "the file", rounds=lists, shoes=lists, unreadable_rounds=list_of(is_number))
    if not export["rounds"] and not export["shoes"]:
        return  # with no table there are no rules
    rules, flag = export.get("rules"), of_type(bool)
    require(rules, '"rules"', name=one_of("classic", "casino"), hits_soft_17=flag, hole_card=flag)
    is_casino = export["rules"]["name"] == "casino"
    if is_casino:
        require(rules, '"rules"', payout=one_of(*BLACKJACK_PAYS))
    else:
        require(rules, '"rules"', twenty_one=one_of("wins", "stays"))
    require_people(export)
    for name in ("rounds", "shoes"):
        previous = 0
        for place, record in enumerate(export[name], start=1):
            require(
                record, f'entry {place} of "{name}"', number=whole(previous + 1, HIGHEST_NUMBER)
            )
            previous = record["number"]
    for round in export["rounds"]:
        require_round(round, f"round {round['number']}", is_casino, export.get("people"))
    for shoe in export["shoes"]:
        require_shoe(shoe, f"shoe {shoe['number']}", is_last=shoe is export["shoes"][-1])


def missing_rounds(export: Json) -> Iterator[str]:
    """Yield one line for each run of missing rounds."""
    lost = set(export.get("unreadable_rounds", ()))
    listed = {round["number"] for round in export["rounds"]}
    due = 1
    for number in (*sorted(listed - lost), max(listed | lost, default=0) + 1):
        if number == due + 1:
            yield f"Round {due} is missing."
        elif number > due:
            yield f"Rounds {due} to {number - 1} are missing."
        due = number + 1


def misnamed_rounds(export: Json) -> Iterator[Problem]:
    """Yield a problem for each round in which a hand does not bear its player's current name."""
    listed = [person["name"] for person in export.get("people", ())] or export.get("players", ())
    names = dict(enumerate(listed, start=1))
    for round in export["rounds"]:
        hands = round["hands"]
        if any(names.setdefault(player_of(hand), hand["name"]) != hand["name"] for hand in hands):
            yield Problem("seats", round["number"])


def taken_on_trust(export: Json) -> Iterator[str]:
    """Yield a line for each thing that cannot be checked.

    Seats only close up, so a player in a later seat than before must have left and returned.
    """
    seats: dict[int, int] = {}
    for round in export["rounds"]:
        now = {player_of(hand): hand["seat"] for hand in round["hands"]}
        for player, seat in now.items():
            if seat > seats.get(player, seat):
                yield (
                    f"Round {round['number']}: player {player} moves from seat {seats[player]} to "
                    f"seat {seat}. It is taken on trust that they left and came back."
                )
        seats |= now
    yield ON_TRUST


def in_english(problems: Iterable[Problem]) -> str:
    return " ".join(WORDING[problem.code].format(round=problem.round) for problem in problems)


def report(export: Json) -> Iterator[tuple[bool | None, str]]:
    """Return lines to print, each with whether it is a pass, a failure, or neither."""
    require_export(export)
    by_shoe: dict[int, list[Json]] = {shoe["number"]: [] for shoe in export["shoes"]}
    for round in export["rounds"]:
        if round["shoe"] in by_shoe:
            by_shoe[round["shoe"]].append(round)
        else:
            yield False, f"Round {round['number']}: its shoe is missing."
    for line in missing_rounds(export):
        yield False, line
    for problem in misnamed_rounds(export):
        yield False, in_english([problem])
    for shoe in export["shoes"]:
        name, rounds = f"Shoe {shoe['number']} {shoe['fingerprint']}", by_shoe[shoe["number"]]
        was_stacked = shoe["stacked"] and shoe["number"] == 1
        if was_stacked or shoe["key"] is None:
            reason = "it was stacked" if was_stacked else "it is still in play"
            yield None, f"{name}: not checked, as {reason}."
            for round in rounds:
                if problems := check_results(round, export["rules"]):
                    yield False, in_english(problems)
        elif shoe["dealt"] and not rounds:
            yield False, f"{name}: cannot be checked, as its rounds are missing."
        else:
            problems = check_shoe(shoe, rounds, export["rules"]).problems
            yield not problems, f"{name}: {in_english(problems) or 'ok'}"


def read_export(path: Path) -> Any:
    try:
        # Given bytes, json tells UTF-8, UTF-16 and byte-order marks apart.
        return json.loads(path.read_bytes())
    except RecursionError:
        raise NotAnExportError("it is nested too deeply") from None
    except ValueError:
        raise NotAnExportError("it cannot be read as JSON") from None


def main(arguments: list[str]) -> str | None:
    """Run the check, and return an error message, or None if all is well."""
    if len(arguments) != 1:
        return "Usage: python check.py FILE"
    try:
        export = read_export(Path(arguments[0]))
        lines = list(report(export))
    except OSError as error:
        return f"Cannot read the file: {error.strerror}."
    except MemoryError:
        return "Cannot read the file: it is too large."
    except NotAnExportError as error:
        return f"That is not a whole JSON export of this game: {error}."
    for _, line in lines:
        print(line)
    print(*taken_on_trust(export), sep="\n")
    results = {passed for passed, _ in lines}
    if False in results:
        return "The check failed."
    return None if True in results else "Nothing was checked: there is no finished, unstacked shoe."


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
