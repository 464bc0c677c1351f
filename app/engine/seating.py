"""Who is at a table, how they come and go, and who has won its match."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from . import roster
from .errors import Refusal, check_range, forbid
from .events import Event, Joined, Left, Renamed
from .names import namesake
from .players import Entrant, Player, PlayerT, best_behind_the_dealer, leaders, standings_of
from .round import HandT, Round
from .scores import Score
from .view import RulesT

_MOST_ABSENT = 100


class Seating(Struct, Generic[RulesT, HandT, PlayerT], frozen=True, kw_only=True):
    """The base class of Table that manages players and seats."""

    player_type: ClassVar[type[Any]]

    rules: RulesT
    people: tuple[PlayerT, ...]
    """Everyone who has had a seat, by id."""
    round: Round[HandT]
    match_won_by: tuple[int, ...] = ()
    """The winners' ids. Once there are any, the match is over, whoever comes or goes."""
    absent: tuple[Entrant, ...] = ()
    """Those who have had a seat in another match of the series, but not in this one, best first."""

    @property
    def players(self) -> tuple[PlayerT, ...]:
        """Return the seated players, in the order of their seats."""
        return tuple([self.people[player] for player in self.round.players])

    @property
    def computers(self) -> tuple[int, ...]:
        """Return the seats of the computer players."""
        return tuple([seat for seat, player in enumerate(self.players) if player.is_computer])

    @property
    def has_a_computer_in_play(self) -> bool:
        """Say whether a computer player would be dealt in. Only a match can put one out."""
        return any(p.is_computer and not (p.is_out and self.rules.match) for p in self.players)

    @property
    def away(self) -> tuple[PlayerT, ...]:
        """Return those who have left, and may come back."""
        return tuple(person for person in self.people if person.id not in self.round.players)

    @property
    def house(self) -> tuple[Player, ...]:
        """Return the dealer, if the rules have it compete."""
        return ()

    @property
    def competitors(self) -> tuple[Player, ...]:
        return (*self.players, *self.house)

    @property
    def everyone(self) -> tuple[Player, ...]:
        """Return all who have competed, seated now or not."""
        return (*self.people, *self.house)

    @property
    def names(self) -> tuple[str, ...]:
        return self.names_in(self.round)

    def names_in(self, round: Round[Any]) -> tuple[str, ...]:
        """Return the current names of a round's players, by their seats in that round."""
        return tuple(self.people[player].name for player in round.players)

    @property
    def scores(self) -> tuple[Score, ...]:
        return tuple(player.score for player in self.competitors)

    @property
    def match_winners(self) -> tuple[Player, ...]:
        return tuple(player for player in self.everyone if player.id in self.match_won_by)

    @property
    def best_players(self) -> tuple[PlayerT, ...]:
        """If the dealer won the match, return the seated players with the most wins."""
        return best_behind_the_dealer(self.players, self.match_won_by)

    @property
    def house_took_everything(self) -> bool:
        """Say whether even the match's winners are out, so that it counts for nobody."""
        return any(winner.is_out for winner in self.match_winners)

    @property
    def is_unopposed(self) -> bool:
        """Say whether only one player has been dealt in, and so has had nobody to beat."""
        return sum(each.has_played for each in self.everyone) == 1

    @property
    def champion(self) -> Player | None:
        """Return the one winner of the match, unless it counts for nobody."""
        winners = self.match_winners
        counts = len(winners) == 1 and not (self.house_took_everything or self.is_unopposed)
        return winners[0] if counts else None

    @property
    def match_ended_early(self) -> bool:
        return bool(self.match_won_by) and self.round.number < (self.rules.match or 0)

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        """Return everyone in the series, the dealer too where it competes."""
        here = (Entrant(each.entrant, each.name, each.matches_won) for each in self.everyone)
        return (*here, *self.absent)

    def in_series(self, entrants: Sequence[Entrant]) -> Self:
        """Update the matches won from a later game of the series."""
        table, others = self, {entrant.number: entrant for entrant in entrants}
        for each in self.everyone:
            if counted := others.pop(each.entrant, None):
                most = max(each.matches_won, counted.matches_won)
                table = table._with_competitor(each, matches_won=most)
        absent = sorted(others.values(), key=lambda each: (-each.matches_won, -each.number))
        return replace(table, absent=tuple(absent[:_MOST_ABSENT]))

    def leaving_ends_the_match(self, seat: int) -> bool:
        may_leave = not (self.match_won_by or self.leaving_refusal(seat))
        return may_leave and bool(self.leave(seat).match_won_by)

    def leads_the_match(self, seat: int) -> bool:
        if self.rules.match is None or self.match_won_by:
            return False
        playing = standings_of(self.competitors, is_match=True)
        ahead = leaders(playing) if len(playing) > 1 else tuple(playing)
        return self.players[seat].id in ahead

    def seating_refusal(self) -> Refusal | None:
        """Return the reason why players cannot be renamed, join or leave now, or None."""
        return None if self.round.over else Refusal.ROUND_RUNNING

    def leaving_refusal(self, seat: int) -> Refusal | None:
        """Return the reason why this player has to stay, even between rounds, or None."""
        others = [each for at, each in enumerate(self.players) if at != seat]
        if not others:
            return Refusal.LAST_PLAYER
        return Refusal.LAST_PERSON if all(each.is_computer for each in others) else None

    def rename(self, seat: int, name: str) -> Self:
        return self.rename_seats({seat: name})

    def rename_seats(self, names: Mapping[int, str]) -> Self:
        """Rename several seats at once, so that two players can swap names."""
        table = self
        for seat in names:
            table = table._with_player(seat, name=self.new_name(seat, names))
            table = table._with_events(Renamed(seat, self.players[seat].name))
        return table

    def new_name(self, seat: int, names: Mapping[int, str]) -> str:
        """Return the tidied name that `rename_seats(names)` gives this seat, or raise."""
        wanted = {self._player_between_rounds(each).id: name for each, name in names.items()}
        return self._free_name(self.players[seat].id, wanted)

    def hand_over(self, seat: int, name: str) -> Self:
        """Rename a seat for whoever takes it, even in mid-round."""
        check_range("The seat", seat, range(len(self.players)))
        player = self.players[seat]
        table = self._with_player(seat, name=self._free_name(player.id, {player.id: name}))
        return table._with_events(Renamed(seat, player.name))

    def join(self, name: str) -> Self:
        """Take the last seat. The name of a player who left brings that player back."""
        forbid(self.seating_refusal())
        return self._with_seats(self.round.players).add_seat(name)

    def join_computer(self, name: str = "") -> Self:
        """Give the last seat to a computer player: a new one, or one of that name that left."""
        if namesake(name, [each.name for each in self.away if each.is_computer]):
            return self.join(name)
        taken = [entrant.name for entrant in self.entrants]
        table = self.join(roster.computers_name(name, taken))
        return table._with_player(len(self.players), is_computer=True)

    def add_seat(self, name: str) -> Self:
        """Add a seat without clearing the cards. In mid-round, use this only to test the name."""
        people, absent = [p.name for p in self.people], [e.name for e in self.absent]
        return self.add_seat_for(roster.newcomers_name(name, len(self.players), people, absent))

    def add_seat_for(self, name: str) -> Self:
        """Add a seat for a name that was accepted earlier, and now only has to be free."""
        player = roster.arrival(name, self.players, self.people)
        self.rules.check(len(self.players) + 1)
        returning = player < len(self.people)
        table = self if returning else self._with_newcomer(name)
        table = table._with_round(
            players=(*self.round.players, player), seats=(*self.round.seats, ())
        )
        return table._with_events(Joined(len(self.players), returning))

    def leave(self, seat: int) -> Self:
        player = self._player_between_rounds(seat)
        forbid(self.leaving_refusal(seat))
        table = self._with_seats(tuple(id for id in self.round.players if id != player.id))
        return table._with_events(Left(player.name))._with_match_result()

    @abstractmethod
    def _match_winners(self, length: int) -> tuple[Player, ...]:
        """Return the winners of a match of this length, or none if it is not over."""

    def _with_match_result(self) -> Self:
        if self.rules.match is None or self.match_won_by:
            return self
        winners = self._match_winners(self.rules.match)
        table = replace(self, match_won_by=tuple(winner.id for winner in winners))
        if champion := table.champion:
            return table._with_competitor(champion, matches_won=champion.matches_won + 1)
        return table

    def _free_name(self, player: int, wanted: Mapping[int, str]) -> str:
        taken = [wanted.get(each.id, each.name) for each in self.people if each.id != player]
        taken += [other.name for other in self.absent if other.matches_won]
        return roster.new_name(wanted[player], taken)

    def _with_newcomer(self, name: str) -> Self:
        """Add a person who is new to this game, though perhaps not to the series."""
        stranger = Entrant(max(entrant.number for entrant in self.entrants) + 1, name)
        known = next((each for each in self.absent if each.name == name), stranger)
        person = self.player_type(
            len(self.people), known.name, known.number, matches_won=known.matches_won
        )
        absent = tuple(entrant for entrant in self.absent if entrant is not known)
        return replace(self, people=(*self.people, person), absent=absent)

    def _player_between_rounds(self, seat: int) -> PlayerT:
        forbid(self.seating_refusal())
        check_range("The seat", seat, range(len(self.players)))
        return self.players[seat]

    def _with_seats(self, players: tuple[int, ...]) -> Self:
        """Reseat the players, and clear the last round's cards."""
        return replace(self, round=Round.empty(self.round.number, players))

    def _with_events(self, *events: Event) -> Self:
        return replace(self, round=replace(self.round, events=self.round.events + events))

    def _with_round(self, **changes: Any) -> Self:
        return replace(self, round=replace(self.round, **changes))

    def _with_player(self, seat: int, **changes: Any) -> Self:
        return self._with_competitor(self._player_at(seat), **changes)

    def _player_at(self, seat: int) -> PlayerT:
        return self.people[self.round.players[seat]]

    def _with_competitor(self, player: Player, **changes: Any) -> Self:
        people = list(self.people)
        people[player.id] = replace(people[player.id], **changes)
        return replace(self, people=tuple(people))
