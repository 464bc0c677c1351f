"""What a table announces after a round: a new leader, a streak, a gift of chips."""

from typing import NamedTuple

from ...engine.events import CaughtUp
from ...engine.players import Player, leaders
from ...engine.view import AnyView
from ...narration.language import _, ngettext
from ...narration.names import shown_name
from ...narration.story import Narrator

SHORTEST_STREAK = 3


class CallOut(NamedTuple):
    about: Player
    words: str


def call_outs(view: AnyView, narrator: Narrator) -> list[CallOut]:
    """Return the finished round's news, the biggest first. The end of a match needs none."""
    if not view.round.over or view.match_won_by:
        return []
    return [*_new_leader(view), *_longest_streaks(view), *_gifts(view, narrator)]


def _new_leader(view: AnyView) -> list[CallOut]:
    ahead = leaders(view.standings)
    if len(ahead) != 1 or ahead == leaders(view.standings_at_the_deal):
        return []
    leader = next(each for each in view.competitors if each.id in ahead)
    if leader.is_dealer:
        return [CallOut(leader, _("The dealer takes the lead!"))]
    return [CallOut(leader, _("%(name)s takes the lead!", name=shown_name(leader.name)))]


def _longest_streaks(view: AnyView) -> list[CallOut]:
    dealt_in = [view.players[seat] for seat, hands in enumerate(view.round.seats) if hands]
    longest = max((player.score.streak for player in dealt_in), default=0)
    return [
        CallOut(
            player,
            ngettext(
                "%(name)s wins %(num)s in a row!",
                "%(name)s wins %(num)s in a row!",
                longest,
                name=shown_name(player.name),
            ),
        )
        for player in dealt_in
        if player.score.streak == longest >= SHORTEST_STREAK
    ]


def _gifts(view: AnyView, narrator: Narrator) -> list[CallOut]:
    return [
        CallOut(view.players[event.seat], words)
        for event in view.round.events
        if isinstance(event, CaughtUp) and (words := narrator.tell(event))
    ]
