"""The best that each person has done, in one game or in many."""

from collections.abc import Iterable

from msgspec import Struct

from ..engine.casino.chips import CasinoPlayer
from ..engine.names import as_read
from ..engine.players import Player
from .game import AnyTable


class Bests(Struct, frozen=True, omit_defaults=True):
    name: str
    matches_won: int = 0
    longest_streak: int = 0
    finishes: dict[int, int] = {}
    """The most chips held at the end of a casino match, by the match's length."""

    def with_those_of(self, later: "Bests") -> "Bests":
        lengths = sorted({*self.finishes, *later.finishes})
        return Bests(
            later.name,
            self.matches_won + later.matches_won,
            max(self.longest_streak, later.longest_streak),
            {n: max(self.finishes.get(n, 0), later.finishes.get(n, 0)) for n in lengths},
        )


def bests_at(table: AnyTable) -> tuple[Bests, ...]:
    """Return what each person has done in this game, leaving out those with nothing."""
    done = (_bests_of(person, table) for person in table.people if not person.is_computer)
    return tuple(each for each in done if each != Bests(each.name))


def by_person(bests: Iterable[Bests]) -> dict[str, Bests]:
    """Add up several games. A person is known by name, whatever its case and spaces.

    People are ordered by their latest appearance.
    """
    people: dict[str, Bests] = {}
    for each in bests:
        known = people.pop(as_read(each.name), Bests(each.name))
        people[as_read(each.name)] = known.with_those_of(each)
    return people


def _bests_of(person: Player, table: AnyTable) -> Bests:
    finishes, length = {}, table.rules.match
    has_finished = table.match_won_by and person.has_played
    if length and has_finished and isinstance(person, CasinoPlayer) and not person.is_out:
        finishes = {length: person.purse.chips}
    return Bests(person.name, int(person == table.champion), person.score.longest_streak, finishes)
