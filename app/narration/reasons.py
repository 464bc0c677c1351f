"""The coach's reasons in words."""

from collections.abc import Callable, Sequence
from typing import Any

from ..coach.reasons import Reason, Why
from .cards import rank_with_article, total_words
from .language import N_, _
from .moves import move_label
from .numbers import percent

# `card` is the dealer's ("a six") and `half` one of a pair. `move` beats `other`: both are labels.
_SENTENCES = {
    Why.FEW_TENS: N_(
        "Only %(share)s of the unseen cards count ten. Guarding against a "
        "dealer's blackjack pays only above a third."
    ),
    Why.MANY_TENS: N_(
        "Over a third of the unseen cards count ten (%(share)s), so "
        "guarding against a dealer's blackjack pays."
    ),
    Why.LOSES_MORE: N_(
        "On %(total)s against %(card)s, %(other)s loses %(share)s of the "
        "bet on average. Surrender loses only half."
    ),
    Why.WORTH_PLAYING: N_(
        "Surrender always costs half the bet. On %(total)s against %(card)s, "
        "%(move)s does better than that on average."
    ),
    Why.TWO_FAVOURITES: N_(
        "Starting from %(half)s, you are the favourite against %(card)s. Two "
        "such hands earn more than one of %(total)s."
    ),
    Why.BETTER_APART: N_(
        "Kept together, %(total)s is a poor hand against %(card)s. Two "
        "fresh starts lose less, even with two bets."
    ),
    Why.GOOD_TOGETHER: N_(
        "Kept together, %(total)s is the favourite against %(card)s. "
        "Splitting trades it for two weaker hands."
    ),
    Why.TWO_UNDERDOGS: N_(
        "Splitting makes two weak hands against %(card)s, with a bet on "
        "each. One hand of %(total)s loses less."
    ),
    Why.FAVOURITE: N_(
        "On %(total)s, just one card leaves you the favourite against "
        "%(card)s, so twice the bet earns more."
    ),
    Why.STILL_FAVOURITE: N_(
        "Staying on %(total)s plays for one bet. After a card you are "
        "still the favourite against %(card)s, for two."
    ),
    Why.UNDERDOG: N_(
        "Doubling %(total)s takes exactly one card, and then loses "
        "more often than it wins against %(card)s."
    ),
    Why.HIT_AGAIN: N_(
        "Doubling %(total)s allows only one card. Against %(card)s, being free "
        "to hit again is worth more than a second bet."
    ),
    Why.FORCED_CARD: N_(
        "Doubling forces a card on %(total)s. Against %(card)s, that "
        "weakens the hand by more than a second bet earns."
    ),
    Why.BLACKJACK_TO_COME: N_(
        "The dealer may yet turn %(card)s into blackjack and take a "
        "second bet too, so risk only one on %(total)s."
    ),
    Why.CANNOT_BUST: N_(
        "On %(total)s, no card can bust you, and staying wins only if the dealer busts."
    ),
    Why.SOFT_AND_BEHIND: N_(
        "Staying on %(total)s loses more often than it wins against "
        "%(card)s, and one card cannot bust you."
    ),
    Why.ONLY_TENS_BUST: N_(
        "On %(total)s, only cards that count ten bust you, and a dealer "
        "who shows %(card)s busts just %(chance)s of the time."
    ),
    Why.NEEDS_A_BUST: N_(
        "Staying on %(total)s wins only if the dealer busts. From %(card)s "
        "that is too rare (%(chance)s), so risk a card."
    ),
    Why.BEHIND: N_(
        "%(name)s has %(theirs)s and only the best hand wins, so "
        "staying on %(total)s leaves you behind."
    ),
    Why.LEVEL: N_(
        "%(name)s has stayed on the same total, so staying on %(total)s can at best share the win."
    ),
    Why.EASY_TARGET: N_(
        "Staying on %(total)s sets too easy a target for the dealer and whoever plays after you."
    ),
    Why.DEALER_BUSTS: N_(
        "Hitting %(total)s busts you %(risk)s of the time. Stay, and a "
        "dealer who shows %(card)s busts %(chance)s of the time."
    ),
    Why.WOULD_BUST: N_(
        "Hitting %(total)s busts you %(risk)s of the time: too "
        "high a price for the cards that help."
    ),
    Why.SOFT_AND_AHEAD: N_(
        "Against %(card)s, %(total)s is already the favourite, and another "
        "card is likelier to lower it than raise it."
    ),
    Why.WOULD_LOWER: N_(
        "Even against %(card)s, hitting %(total)s does not help: "
        "a card is likelier to lower it than raise it."
    ),
    Why.CLOSE: N_(
        "On %(total)s against %(card)s, there is next to nothing between %(move)s and %(other)s."
    ),
    Why.ON_AVERAGE: N_(
        "On %(total)s against %(card)s, the cards that are left favour %(move)s over %(other)s."
    ),
}


def reason_in_words(reason: Reason, names: Sequence[str] = (), hand: str = "") -> str:
    """Put a reason into words. `hand` is what to say in place of the total."""
    if reason.why is Why.AS_WRITTEN:
        return str(reason.values["text"])
    writers: dict[str, Callable[[Any], object]] = {
        "chance": percent,
        "risk": percent,
        "share": lambda share: percent(share, places=1),
        "card": rank_with_article,
        "half": rank_with_article,
        "move": move_label,
        "other": move_label,
    }
    values = {name: writers.get(name, str)(value) for name, value in reason.values.items()}
    if hand:
        values["total"] = hand
    elif "soft" in values:
        values["total"] = total_words(int(reason.values["soft"]), soft=True)
    if "seat" in values:
        values["name"] = names[int(reason.values["seat"])]
    return _(_SENTENCES[reason.why], **values)
