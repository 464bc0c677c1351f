"""Play money. Every amount is a whole number of hundredths of a chip, so nothing is rounded."""

from msgspec import Struct
from msgspec.structs import replace

from ..errors import Fault, InvalidValueError, check_range
from ..players import Player

CHIP = 100
BUY_IN = 1000 * CHIP
CATCH_UP = 100 * CHIP
BETS = range(1, 501)
FIRST_BET = 10


class Purse(Struct, frozen=True):
    chips: int = BUY_IN
    """The chips that are held and not at stake."""
    net: int = 0
    """Won or lost over all finished rounds. A rebuy does not count."""
    rebuys: int = 0
    last_bet: int | None = FIRST_BET
    """In whole chips; None after sitting out."""
    biggest_win: int = 0
    """The most that the player has won in one round."""

    head_start: int = 0
    """The chips given for catching up; negative for a late-comer who started with fewer."""

    def caught_up(self, chips: int) -> "Purse":
        return replace(self, chips=self.chips + chips, head_start=self.head_start + chips)

    def after(self, returned: int, net: int) -> "Purse":
        """Return the purse after a round's payments."""
        best = max(self.biggest_win, net)
        return replace(self, chips=self.chips + returned, net=self.net + net, biggest_win=best)

    @property
    def is_broke(self) -> bool:
        return self.chips < CHIP

    @property
    def highest_bet(self) -> int:
        return min(BETS[-1], self.chips // CHIP)

    @property
    def suggested_bet(self) -> int | None:
        """Return the last bet, lowered to what is left."""
        if self.last_bet is None or self.is_broke:
            return None
        return min(self.last_bet, self.highest_bet)

    def check_bet(self, bet: int) -> None:
        """Raise InvalidValueError unless `bet` whole chips can be staked."""
        check_range("A bet", bet, BETS)
        if bet > self.highest_bet:
            raise InvalidValueError(Fault.BET_TOO_HIGH, bet=bet, chips=self.chips / CHIP)


class CasinoPlayer(Player, frozen=True):
    purse: Purse = Purse()

    @property
    def standing(self) -> int:
        return self.purse.net + self.purse.head_start

    @property
    def result(self) -> int:
        return self.purse.net

    @property
    def is_out(self) -> bool:
        return self.purse.is_broke
