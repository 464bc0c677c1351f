"""A hand with chips on it, and what the house pays for it."""

from msgspec.structs import replace

from ..hands import Hand, Outcome

BLACKJACK_PAYOUTS = {"3:2": (3, 2), "6:5": (6, 5)}
INSURANCE_PAYS = 2
_HALF_BETS_WON = {
    Outcome.WIN: 2,
    Outcome.PUSH: 0,
    Outcome.SURRENDER: -1,
    Outcome.LOSE: -2,
    Outcome.BUST: -2,
}


class BetHand(Hand, frozen=True, tag="bet-hand"):
    """A hand with a bet on it. Amounts are in hundredths of a chip."""

    bet: int = 0
    from_split: bool = False
    surrendered: bool = False
    insurance: int | None = None
    """The side bet: 0 when declined, None when not asked."""
    winnings: int = 0
    insurance_winnings: int = 0

    @property
    def is_blackjack(self) -> bool:
        return len(self.cards) == 2 and self.is_21 and not self.from_split

    @property
    def is_contested(self) -> bool:
        """Say whether the dealer's draws can still change its result."""
        return not (self.is_bust or self.surrendered or self.is_blackjack)

    @property
    def insurance_price(self) -> int:
        return self.bet // 2

    @property
    def stake(self) -> int:
        return self.bet + (self.insurance or 0)

    @property
    def net(self) -> int:
        """Return the total won or lost, once the round is over."""
        return self.winnings + self.insurance_winnings

    @property
    def gain(self) -> int:
        return self.net

    @property
    def returned(self) -> int:
        """Return what goes back to the purse at the round's end."""
        return self.stake + self.net


def is_dealer_blackjack(dealer: Hand) -> bool:
    return len(dealer.cards) == 2 and dealer.is_21


def is_even_money(hand: BetHand, payout: str) -> bool:
    """Say whether insuring the hand wins its bet exactly once, come what may."""
    return hand.is_blackjack and payout == "3:2"


def paid(hand: BetHand, dealer: Hand, payout: str) -> BetHand:
    """Return the hand with its outcome and winnings filled in."""
    outcome = _outcome(hand, dealer)
    pays, per = BLACKJACK_PAYOUTS[payout]
    if outcome is Outcome.BLACKJACK:
        winnings = hand.bet * pays // per
    else:
        winnings = hand.bet * _HALF_BETS_WON[outcome] // 2
    insured = (hand.insurance or 0) * (INSURANCE_PAYS if is_dealer_blackjack(dealer) else -1)
    return replace(hand, outcome=outcome, winnings=winnings, insurance_winnings=insured)


def _outcome(hand: BetHand, dealer: Hand) -> Outcome:
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.is_bust:
        return Outcome.BUST
    if is_dealer_blackjack(dealer):
        return Outcome.PUSH if hand.is_blackjack else Outcome.LOSE
    if hand.is_blackjack:
        return Outcome.BLACKJACK
    lead = hand.total - dealer.total
    if lead > 0 or dealer.is_bust:
        return Outcome.WIN
    return Outcome.PUSH if lead == 0 else Outcome.LOSE
