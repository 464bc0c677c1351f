"""The shoe, and the shuffle that anyone can check from its key."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from .cards import DECK, Card
from .errors import Fault, InvalidValueError

KEY_BYTES = 32
FIRST_PASS = 0
DISCARDS_PASS = 1


def new_key() -> bytes:
    """Return a secret key for one shoe."""
    return secrets.token_bytes(KEY_BYTES)


def check_key(key: object) -> None:
    if not isinstance(key, bytes | bytearray):
        raise InvalidValueError(
            f"A shoe's key must be bytes, such as new_key() gives, not {type(key).__name__}."
        )


def shuffle(key: bytes, numbers: Iterable[int], shuffle_pass: int = FIRST_PASS) -> tuple[int, ...]:
    """Return card numbers in ascending order of HMAC-SHA256(key, "pass:number")."""
    keyed = hmac.new(key, digestmod="sha256")

    def place(number: int) -> bytes:
        mac = keyed.copy()
        mac.update(b"%d:%d" % (shuffle_pass, number))
        return mac.digest()

    return tuple(sorted(numbers, key=place))


def cards_numbered(numbers: Iterable[int]) -> tuple[Card, ...]:
    return tuple([DECK[number % len(DECK)] for number in numbers])


class Shoe(Struct, frozen=True, omit_defaults=True):
    key: bytes
    decks: int
    order: tuple[int, ...]
    """Card numbers in dealing order. If the shoe runs dry, the shuffled discards follow."""
    number: int = 1
    stacked: bool = False
    dealt: int = 0
    discards: int = 0
    """How many of the dealt cards went to earlier rounds."""
    retired: bool = False

    @classmethod
    def shuffled(cls, key: bytes, decks: int, number: int = 1) -> Self:
        check_key(key)
        if len(key) != KEY_BYTES:
            raise InvalidValueError(f"A shoe's key must be {KEY_BYTES} bytes, not {len(key)}.")
        return cls(key, decks, shuffle(key, range(len(DECK) * decks)), number)

    def __repr__(self) -> str:
        # The default would put the key and the order into tracebacks and logs.
        return f"<Shoe {self.fingerprint[:8]}: {self.remaining} cards left>"

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.key).hexdigest()

    @property
    def size(self) -> int:
        return len(DECK) * self.decks

    @property
    def remaining(self) -> int:
        return len(self.order) - self.dealt

    @property
    def ran_dry(self) -> bool:
        return len(self.order) > self.size

    def stack(self, cards: Sequence[Card]) -> Self:
        """Move `cards` to the top, in that order."""
        rest = list(self.order)
        top: list[int] = []
        for card in cards:
            if card not in DECK:
                raise InvalidValueError(f"{card!r} is not a card, such as parse_cards gives.")
            faces = cards_numbered(rest)
            if card not in faces:
                wanted, held = cards.count(card), cards_numbered(top).count(card)
                raise InvalidValueError(Fault.TOO_FEW_TO_STACK, card=card, wanted=wanted, held=held)
            top.append(rest.pop(faces.index(card)))
        return replace(self, order=(*top, *rest), stacked=bool(top))

    def draw(self) -> tuple[Card, Self]:
        shoe = self if self.dealt < len(self.order) else self.with_discards()
        return DECK[shoe.order[shoe.dealt] % len(DECK)], replace(shoe, dealt=shoe.dealt + 1)

    def with_discards(self) -> Self:
        """Return the shoe with the cards of earlier rounds shuffled and put under it."""
        discards = shuffle(self.key, self.order[: self.discards], DISCARDS_PASS)
        return replace(self, order=self.order + discards)
