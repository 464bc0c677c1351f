"""One browser at a table, the host or a guest: what it holds, and what it does there."""

import time
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from ..engine.errors import forbid
from ..engine.names import SEATS, default_number
from ..engine.players import Player
from .game import AnyTable, Game
from .invitation import HOST, Denial, DeniedError, Guest, Invitation
from .state import BrowserState, Update


class Participant(NamedTuple):
    """The host or one guest. Without an invitation, the host holds every seat."""

    state: BrowserState
    """The state of the host's browser."""
    game: Game
    key: str | None = None
    """The guest's key, or None for the host."""
    patience: float = 0
    """The seconds that the table waits before the others may go on without somebody."""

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
        late = ".late" if self._is_late else ""
        return f"{game.id}.{game.revision}.{game.table.finished_rounds}.{changes}{late}"

    @property
    def seats(self) -> list[int]:
        return self._seats_of(self.key)

    @property
    def seats_to_manage(self) -> list[int]:
        """Return the seats whose players we may rename or remove. Computers are the host's."""
        return sorted([*self.seats, *(self.game.table.computers if self.is_host else ())])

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
    def has_a_bet_to_deal_on(self) -> bool:
        return self.invitation is not None and _somebody_bets(self.game.table, self.invitation)

    @property
    def awaited_seats(self) -> list[int]:
        """Return the seat that is to act, or else those whose bets the deal waits for."""
        table = self.game.table
        if table.round.turn:
            return [table.round.turn.seat]
        if self.invitation is None or table.deal_refusal():
            return []
        return _awaited_bettors(table, self.invitation)

    @property
    def skippable_seats(self) -> list[int]:
        """Return the other browsers' seats that have kept the table waiting for too long."""
        can_go_on = self.game.table.round.turn or self.has_a_bet_to_deal_on
        may_skip = can_go_on and self._is_late and (self.is_host or self.seats)
        return [seat for seat in self.awaited_seats if seat not in self.seats] if may_skip else []

    @property
    def was_skipped(self) -> bool:
        return self.invitation is not None and (self.key or HOST) in self.invitation.skipped

    @property
    def is_full(self) -> bool:
        waiting = len(self.invitation.waiting) if self.invitation else 0
        return len(self.game.table.players) + waiting >= SEATS[-1]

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
        by_entrant = {self._entrants[seat]: sent[seat] for seat in table.bettors if seat in sent}
        invitation = self._acting(self.invitation).changed(bets=by_entrant)
        if now or not _awaited_bettors(table, invitation):
            return self._finish(_dealt(self.game, invitation), invitation)
        return self._finish(self.game, invitation)

    def skip(self) -> Update:
        """Go on without the browsers that are awaited, until they act again."""
        if self.invitation is None or not self.skippable_seats:
            raise DeniedError(Denial.TOO_SOON)
        keys = (self._holder(self._entrants[seat]) or HOST for seat in self.skippable_seats)
        skipped = self.invitation.skipped | dict.fromkeys(keys, self.game.table.round.number)
        return self._finish(self.game, self.invitation.changed(skipped=skipped))

    def recode(self, code: str) -> Update:
        if self.invitation is None:
            raise DeniedError(Denial.INVITATION_ENDED)
        return self._finish(self.game, self.invitation.recoded(code, self.game))

    def leave_seats(self) -> Update:
        """Take this browser's players out of the game, unless that cannot be done now."""
        game = self.game
        for seat in reversed(self.seats):
            if not (game.table.seating_refusal() or game.table.leaving_refusal(seat)):
                game = game.leave(seat)
        return self.play_on(game)

    def invite(self, code: str) -> Update:
        """Open an invitation with this code, unless one is open already."""
        return self._finish(
            self.game, self.invitation or Invitation(code, waiting_since=time.time())
        )

    def end_invitation(self) -> Update:
        return Update(replace(self.state, invitation=None))

    def watch(self) -> Update:
        return self._finish(self.game, self._admitted())

    def take_seat(self, seat: int, name: str = "") -> Update:
        """Take one of the host's seats. A name replaces the default one of an unplayed seat."""
        entrant, game = self._entrants[seat], self.game
        if seat not in (*self.free_seats, *self.seats):
            raise DeniedError(Denial.SEAT_TAKEN)
        if name.strip() and _is_unclaimed(game.table, seat):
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
        newcomer = _with_those_waiting(self.game.table, invitation).add_seat(name).players[-1]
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
        holders = self.invitation.holders.items()
        away = {
            each: key for each, key in holders if key == self.key and each not in self._entrants
        }
        invitation = self.invitation.without(self.key)  # but it may bring back its players who left
        return self._finish(self.game, replace(invitation, holders=invitation.holders | away))

    @property
    def _entrants(self) -> list[int]:
        """Return the entrant number of the player at each seat."""
        return [player.entrant for player in self.game.table.players]

    @property
    def _guest(self) -> Guest:
        return self.invitation.guest(self.key) if self.invitation else Guest()

    @property
    def _is_late(self) -> bool:
        if self.invitation is None:
            return False
        since = self.invitation.waiting_since or self.invitation.active
        return time.time() >= since + self.patience and bool(self.awaited_seats)

    def _acting(self, invitation: Invitation) -> Invitation:
        """Take this browser off the list of those that are skipped."""
        own = self.key or HOST
        skipped = {key: round for key, round in invitation.skipped.items() if key != own}
        return invitation.changed(skipped=skipped) if own in invitation.skipped else invitation

    def _holder(self, entrant: int) -> str | None:
        return self.invitation.holders.get(entrant) if self.invitation else None

    def _seats_of(self, key: str | None) -> list[int]:
        people = ((at, p) for at, p in enumerate(self.game.table.players) if not p.is_computer)
        return [seat for seat, player in people if self._holder(player.entrant) == key]

    def _admitted(self, **changes: str) -> Invitation:
        if self.invitation is None or self.key is None:
            raise DeniedError(Denial.INVITATION_ENDED)
        return self.invitation.admit(self.key).with_guest(self.key, **changes)

    def _finish(self, game: Game, invitation: Invitation) -> Update:
        """Deal if all bets are in, then seat the waiting guests."""
        invitation = self._acting(invitation)
        game = _without_the_skipped(game, invitation)
        if game.table.round.number == self.game.table.round.number:
            game = _dealt_if_ready(game, invitation)
        if game.table.round.number != self.game.table.round.number:
            invitation = invitation.changed(bets={})
        # Log the round before seating the newcomers, who only watched it.
        update = self.state.play_on(game)
        game, invitation = _seat_those_waiting(game, invitation)
        if game is not self.game:
            invitation = invitation.just_active()
        if game.form_token != self.game.form_token:
            invitation = replace(invitation, waiting_since=time.time())
        return update._replace(state=replace(update.state, running=game, invitation=invitation))


def _by_seat(table: AnyTable, bets: Mapping[int, int | None]) -> list[int | None]:
    return [bets.get(seat) for seat in range(len(table.players))] if table.bettors else []


def _bets_at(table: AnyTable, invitation: Invitation) -> dict[int, int | None]:
    seated, bets = enumerate(table.players), invitation.bets
    return {seat: bets[player.entrant] for seat, player in seated if player.entrant in bets}


def _somebody_bets(table: AnyTable, invitation: Invitation) -> bool:
    """Say whether a person has bet, or has chosen to sit out a round that a computer will play."""
    sent = _bets_at(table, invitation)
    return any(sent.values()) or (bool(sent) and table.has_a_computer_in_play)


def _awaited_bettors(table: AnyTable, invitation: Invitation) -> list[int]:
    sent = _bets_at(table, invitation)
    unsent = (seat for seat in table.bettors if seat not in sent)
    return [seat for seat in unsent if _key_at(seat, table, invitation) not in invitation.skipped]


def _key_at(seat: int, table: AnyTable, invitation: Invitation) -> str:
    return invitation.holders.get(table.players[seat].entrant, HOST)


def _is_unclaimed(table: AnyTable, seat: int) -> bool:
    """Say whether a seat's player has a default name, and has not finished a round."""
    player = table.players[seat]
    return bool(default_number(player.name)) and not (player.has_played and table.finished_rounds)


def _without_the_skipped(game: Game, invitation: Invitation) -> Game:
    """Pass the turns of the browsers that were skipped in this round."""
    round = game.table.round.number
    while turn := game.table.round.turn:
        if invitation.skipped.get(_key_at(turn.seat, game.table, invitation)) != round:
            break
        game = game.pass_turn()
    return game


def _dealt(game: Game, invitation: Invitation) -> Game:
    """Deal on the bets that were sent. The rest sit out."""
    bets = _bets_at(game.table, invitation)
    absent = [seat for seat in game.table.bettors if seat not in bets]
    return game.deal(_by_seat(game.table, bets), absent)


def _dealt_if_ready(game: Game, invitation: Invitation) -> Game:
    """Deal if there is a bet, and no other is awaited."""
    table = game.table
    if table.deal_refusal() or _awaited_bettors(table, invitation):
        return game
    return _dealt(game, invitation) if _somebody_bets(table, invitation) else game


def _with_those_waiting(table: AnyTable, invitation: Invitation) -> AnyTable:
    """Seat the waiting guests. Raises InvalidValueError if a seat or name has been taken."""
    return reduce(lambda table, name: table.add_seat_for(name), invitation.waiting, table)


def _seat_those_waiting(game: Game, invitation: Invitation) -> tuple[Game, Invitation]:
    table = _with_those_waiting(game.table, invitation)
    if not invitation.waiting or table.seating_refusal():
        return game, invitation
    newcomers = table.players[len(game.table.players) :]
    for player, key in zip(newcomers, invitation.waiting.values(), strict=True):
        invitation = invitation.hand_over([player.entrant], key)
    return game.with_newcomers(table), invitation.changed(waiting={})
