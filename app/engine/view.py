"""All that a player can know. Pages, the terminal and the coach are given this, never a table."""

from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from .cards import DECK, Card, count_by_points
from .errors import Refusal
from .events import Move
from .players import Player, PlayerT, best_behind_the_dealer, standings_of
from .round import HandT, Round
from .rules import Rules
from .shoe import Shoe, cards_numbered

RulesT = TypeVar("RulesT", bound=Rules)


class ShoeView(Struct, frozen=True):
    fingerprint: str
    size: int
    remaining: int
    stacked: bool
    finished: bool
    ran_dry: bool
    unseen: tuple[int, ...]
    """Aces, twos, ... tens that nobody has seen: the shoe's and the hole card."""
    discards: tuple[int, ...]
    """The same count of the cards that would come back if the shoe ran dry."""

    @classmethod
    def of(cls, shoe: Shoe, hole_card: Card | None, finished: bool) -> Self:
        dealt = cards_numbered(shoe.order[: shoe.dealt])
        # Discards that went back into the shoe are unseen again.
        returned = shoe.discards if shoe.ran_dry else 0
        seen = list(dealt[returned:])
        if hole_card is not None:
            seen.remove(hole_card)
        counts = zip(count_by_points(DECK), count_by_points(seen), strict=True)
        return cls(
            fingerprint=shoe.fingerprint,
            size=shoe.size,
            remaining=shoe.remaining,
            stacked=shoe.stacked,
            finished=finished,
            ran_dry=shoe.ran_dry,
            unseen=tuple(in_a_deck * shoe.decks - gone for in_a_deck, gone in counts),
            discards=count_by_points(dealt[returned : shoe.discards]),
        )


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
    """The moves in question now, each with the reason why it is not allowed, if it is not."""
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
        """By competitor's id."""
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
        """If the dealer took the match: those seated with the most wins, if they have any."""
        return best_behind_the_dealer(self.players, self.match_won_by)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves."""
        return tuple(move for move, refusal in self.choices.items() if refusal is None)

    @property
    def can_deal(self) -> bool:
        return self.deal_refusal is None


AnyView = View[Any, Any, Any]
