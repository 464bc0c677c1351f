"""What to tell a player who asks for cards at a table that has since moved on."""

from collections import Counter
from typing import Any

from flask import request

from ...engine import Move
from ...engine.casino.chips import CHIP
from ...engine.casino.payouts import BetHand
from ...engine.round import Round
from ...game.participant import Participant
from ...game.records import RoundRecord
from .. import notices
from ..browser import browser
from ..forms import whole_number
from .sharing import Seen


def notice_for_late_deal() -> str | None:
    """Return the notice for a stale form, or None if what it asked for has happened anyway."""
    participant, seen = browser.participant, Seen.at(request.form.get("since", ""))
    if not (participant and seen):
        return notices.STALE
    typed = [text for name, text in request.form.items() if name.startswith("bet")]
    if not typed:
        return None
    staked = _stakes_after(seen, participant)
    if staked is None:
        return notices.STALE
    sent = Counter(bet * CHIP for bet in map(whole_number, typed) if bet)
    if sent == staked:
        return None
    return notices.MISSED_BET if sent - staked else notices.STALE


def _stakes_after(seen: Seen, participant: Participant) -> Counter[int] | None:
    """Return this browser's bets in the next round dealt, or None if nothing stored tells them."""
    table, number = participant.game.table, seen.rounds + 1
    is_dealt = seen.game == participant.game.id and 0 < number <= table.round.number
    if not is_dealt or participant.has_lost_a_seat:
        return None
    round: Round[Any] = table.round
    if number < round.number:
        [record] = browser.host.history(participant.game).rounds(range(number, number + 1))
        if not isinstance(record, RoundRecord):
            return None
        round = record.round
    own = {table.players[seat].id for seat in participant.seats}
    return Counter(
        hand.bet // 2 if Move.DOUBLE in round.moves_at(place.seat, 0) else hand.bet
        for place, hand in round.hands()
        if place.hand == 0 and round.players[place.seat] in own and isinstance(hand, BetHand)
    )
