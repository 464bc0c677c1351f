"""All that a player can know. Pages, the terminal and the coach are given this, never a table."""

from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from .cards import DECK, POINTS, TEN, Card, count_by_points
from .errors import Refusal
from .events import Move
from .players import Player, PlayerT, best_behind_the_dealer, standings_of
from .round import HandT, Round
from .rules import DECKS, Rules
from .shoe import Shoe, cards_numbered

RulesT = TypeVar("RulesT", bound=Rules)

_IN_A_DECK = count_by_points(DECK)
_INDEX_BY_NUMBER = [POINTS[card] - 1 for card in cards_numbered(range(len(DECK) * DECKS[-1]))]


class ShoeView(Struct, frozen=True):
    fingerprint: str
    size: int
    remaining: int
    stacked: bool
    finished: bool
    """Whether the next round is dealt from a new shoe. Never true in mid-round."""
    ran_dry: bool
    unseen: tuple[int, ...]
    """Aces, twos, ... tens that nobody has seen: the shoe's and the hole card."""
    discards: tuple[int, ...]
    """The same count of the cards that would come back if the shoe ran dry."""

    @classmethod
    def of(cls, shoe: Shoe, hole_card: Card | None, finished: bool) -> Self:
        # Discards that went back into the shoe are unseen again.
        returned = shoe.discards if shoe.ran_dry else 0
        discards, left = _discards_and_rest(shoe.order[returned : shoe.discards], shoe.decks)
        unseen = list(left)
        for number in shoe.order[shoe.discards : shoe.dealt]:
            unseen[_INDEX_BY_NUMBER[number]] -= 1
        if hole_card is not None:
            unseen[POINTS[hole_card] - 1] += 1
        return cls(
            fingerprint=shoe.fingerprint,
            size=shoe.size,
            remaining=shoe.remaining,
            stacked=shoe.stacked,
            finished=finished,
            ran_dry=shoe.ran_dry,
            unseen=tuple(unseen),
            discards=discards,
        )


@lru_cache(maxsize=1)  # Every view of a round has the same discards.
def _discards_and_rest(numbers: tuple[int, ...], decks: int) -> tuple[tuple[int, ...], ...]:
    counts = [0] * TEN
    for number in numbers:
        counts[_INDEX_BY_NUMBER[number]] += 1
    rest = [each * decks - gone for each, gone in zip(_IN_A_DECK, counts, strict=True)]
    return tuple(counts), tuple(rest)


class View(Struct, Generic[RulesT, HandT, PlayerT], frozen=True):
    rules: RulesT
    players: tuple[PlayerT, ...]
    """By seat."""
    house: tuple[Player, ...]
    """The dealer, where it competes."""
    round: Round[HandT]
    has_hole_card: bool
    """Whether a card of the dealer's lies face down."""
    shoe: ShoeView
    choices: dict[Move, Refusal | None]
    """The moves to show now, each with the reason why it is not allowed, or None."""
    deal_refusal: Refusal | None
    match_won_by: tuple[int, ...]
    can_shuffle: bool

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def competitors(self) -> tuple[Player, ...]:
        return (*self.players, *self.house)

    @property
    def standings(self) -> dict[int, int]:
        """Return each competitor's standing, by id."""
        return standings_of(self.competitors, bool(self.rules.match))

    @property
    def standings_at_the_deal(self) -> dict[int, int]:
        standings = self.standings
        for place, hand in self.round.hands():
            standings[self.round.players[place.seat]] -= hand.gain
        for dealer in self.house:
            standings[dealer.id] -= self.round.dealer.gain
        return standings

    @property
    def best_players(self) -> tuple[PlayerT, ...]:
        """If the dealer won the match, return the seated players with the most wins."""
        return best_behind_the_dealer(self.players, self.match_won_by)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple([move for move, refusal in self.choices.items() if refusal is None])

    @property
    def can_deal(self) -> bool:
        return self.deal_refusal is None


AnyView = View[Any, Any, Any]
