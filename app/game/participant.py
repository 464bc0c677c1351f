"""One browser at a table, the host or a guest: what it holds, and what it does there."""

import time
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from ..engine.errors import forbid
from ..engine.players import Player
from .game import AnyTable, Game
from .invitation import Denial, DeniedError, Guest, Invitation
from .state import BrowserState, Update


class Participant(NamedTuple):
    """The host or one guest. Without an invitation, the host holds every seat."""

    state: BrowserState
    """The state of the host's browser."""
    game: Game
    key: str | None = None
    """The guest's key, or None for the host."""

    @property
    def invitation(self) -> Invitation | None:
        return self.state.invitation

    @property
    def is_host(self) -> bool:
        return self.key is None

    @property
    def poll_tag(self) -> str:
        """Return a string that changes whenever the page needs redrawing."""
        game, changes = self.game, self.invitation.changes if self.invitation else "none"
        return f"{game.id}.{game.revision}.{game.table.finished_rounds}.{changes}"

    @property
    def seats(self) -> list[int]:
        return self._seats_of(self.key)

    @property
    def free_seats(self) -> list[int]:
        """Return the seats that the host holds, which any guest may take."""
        return self._seats_of(None)

    @property
    def has_lost_a_seat(self) -> bool:
        """Say whether the host took a seat back in this round, or took this guest's last one."""
        lost_in = self._guest.lost_seat_in
        return lost_in is not None and (lost_in == self.game.table.round.number or not self.seats)

    @property
    def waits_for_a_seat(self) -> bool:
        return self.invitation is not None and self.key in self.invitation.waiting.values()

    @property
    def sent_bets(self) -> dict[int, int | None]:
        """Return the bets already sent for the next round, by seat."""
        return _bets_at(self.game.table, self.invitation) if self.invitation else {}

    @property
    def awaited_seats(self) -> list[int]:
        """Return the seats that have yet to bet."""
        return [seat for seat in self.game.table.bettors if seat not in self.sent_bets]

    def may_see(self, game_id: str) -> bool:
        return self.is_host or game_id in (self.game.id, self._guest.came_from)

    def may_seat(self, player: Player) -> bool:
        """Say whether we may seat this player. Only the host or their holder can bring one back."""
        is_known = any(each.number == player.entrant for each in self.game.table.entrants)
        return self.is_host or not is_known or self._holder(player.entrant) == self.key

    def play_on(self, game: Game) -> Update:
        """Replace the running game with its next state. Any new players become ours."""
        if self.invitation is None:
            return self.state.play_on(game)
        invitation = self.invitation
        for newcomer in (p for p in game.table.players if p.entrant not in self._entrants):
            if not self.may_seat(newcomer):
                raise DeniedError(Denial.NOT_YOUR_NAME)
            invitation = invitation.hand_over([newcomer.entrant], self.key)
        return self._finish(game.keep_token_of(self.game), invitation)

    def bet(self, bets: Mapping[int, int | None], now: bool = False) -> Update:
        """Record bets by seat, and deal once all are in. With `now`, deal and the rest sit out."""
        table = self.game.table
        forbid(table.deal_refusal())
        sent = self.sent_bets | {seat: bets[seat] for seat in self.seats if seat in bets}
        if self.invitation is None:
            return self.state.play_on(self.game.deal(_by_seat(table, sent)))
        if now or _all_are_in(table, sent):
            return self._finish(self.game.deal(_by_seat(table, sent)), self.invitation)
        by_entrant = {self._entrants[seat]: sent[seat] for seat in table.bettors if seat in sent}
        return self._finish(self.game, self.invitation.changed(bets=by_entrant))

    def invite(self, code: str) -> Update:
        """Open an invitation with this code, unless one is open already."""
        return self._finish(self.game, self.invitation or Invitation(code))

    def end_invitation(self) -> Update:
        return Update(replace(self.state, invitation=None))

    def watch(self) -> Update:
        return self._finish(self.game, self._admitted())

    def take_seat(self, seat: int, name: str = "") -> Update:
        """Take one of the host's seats, and rename its player if a name is given."""
        entrant, game = self._entrants[seat], self.game
        if self._holder(entrant) not in (None, self.key):
            raise DeniedError(Denial.SEAT_TAKEN)
        if name.strip() and name != game.table.names[seat]:
            game = game.hand_over(seat, name).keep_token_of(game)
        invitation = self._admitted()
        if self._holder(entrant) is None:
            invitation = invitation.hand_over([entrant], self.key)
        return self._finish(game, invitation)

    def join(self, name: str, form_id: str) -> Update:
        """Ask for a new seat, which is given as soon as no round is being played."""
        if self._guest.joined_by == form_id:
            return Update(self.state)
        invitation = self._admitted(joined_by=form_id)
        newcomer = _with_those_waiting(self.game.table, invitation).draw_up(name).players[-1]
        if not self.may_seat(newcomer):
            raise DeniedError(Denial.NOT_YOUR_NAME)
        waiting = invitation.waiting | {newcomer.name: self.key}
        return self._finish(self.game, invitation.changed(waiting=waiting))

    def release_seat(self, seat: int) -> Update:
        """Give a seat back to the host."""
        entrant = self._entrants[seat]
        holder = self._holder(entrant)
        if self.invitation is None or holder is None:
            return Update(self.state)
        invitation = self.invitation.hand_over([entrant], None)
        if holder != self.key:
            invitation = invitation.with_guest(holder, lost_seat_in=self.game.table.round.number)
        return self._finish(self.game, invitation)

    def depart(self) -> Update:
        if self.invitation is None or self.key is None:
            return Update(self.state)
        return self._finish(self.game, self.invitation.without(self.key))

    @property
    def _entrants(self) -> list[int]:
        """Return the entrant number of the player at each seat."""
        return [player.entrant for player in self.game.table.players]

    @property
    def _guest(self) -> Guest:
        return self.invitation.guests.get(self.key or "", Guest()) if self.invitation else Guest()

    def _holder(self, entrant: int) -> str | None:
        return self.invitation.holders.get(entrant) if self.invitation else None

    def _seats_of(self, key: str | None) -> list[int]:
        return [seat for seat, each in enumerate(self._entrants) if self._holder(each) == key]

    def _admitted(self, **changes: str) -> Invitation:
        if self.invitation is None or self.key is None:
            raise DeniedError(Denial.INVITATION_ENDED)
        return self.invitation.admit(self.key).with_guest(self.key, **changes)

    def _finish(self, game: Game, invitation: Invitation) -> Update:
        """Deal if all bets are in, then seat the waiting guests."""
        if game.table.round.number == self.game.table.round.number:
            game = _dealt_if_ready(game, invitation)
        if game.table.round.number != self.game.table.round.number:
            invitation = invitation.changed(bets={})
        # Log the round before seating the newcomers, who only watched it.
        update = self.state.play_on(game)
        game, invitation = _seat_those_waiting(game, invitation)
        if game is not self.game:
            invitation = replace(invitation, active=int(time.time()))
        return update._replace(state=replace(update.state, running=game, invitation=invitation))


def _by_seat(table: AnyTable, bets: Mapping[int, int | None]) -> list[int | None]:
    return [bets.get(seat) for seat in range(len(table.players))] if table.bettors else []


def _bets_at(table: AnyTable, invitation: Invitation) -> dict[int, int | None]:
    seated, bets = enumerate(table.players), invitation.bets
    return {seat: bets[player.entrant] for seat, player in seated if player.entrant in bets}


def _all_are_in(table: AnyTable, bets: Mapping[int, int | None]) -> bool:
    return bets.keys() >= set(table.bettors)


def _dealt_if_ready(game: Game, invitation: Invitation) -> Game:
    """Deal if every bet is in, as happens when the last player to bet leaves."""
    table, bets = game.table, _bets_at(game.table, invitation)
    is_ready = any(bets.values()) and _all_are_in(table, bets) and not table.deal_refusal()
    return game.deal(_by_seat(table, bets)) if is_ready else game


def _with_those_waiting(table: AnyTable, invitation: Invitation) -> AnyTable:
    """Seat the waiting guests. Raises InvalidValueError if a seat or name has been taken."""
    return reduce(lambda table, name: table.draw_up_as(name), invitation.waiting, table)


def _seat_those_waiting(game: Game, invitation: Invitation) -> tuple[Game, Invitation]:
    table = _with_those_waiting(game.table, invitation)
    if not invitation.waiting or table.seating_refusal():
        return game, invitation
    newcomers = table.players[len(game.table.players) :]
    for player, key in zip(newcomers, invitation.waiting.values(), strict=True):
        invitation = invitation.hand_over([player.entrant], key)
    return game.with_newcomers(table), invitation.changed(waiting={})
