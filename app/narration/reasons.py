"""The coach's reasons in words."""

from collections.abc import Callable, Sequence
from typing import Any

from ..coach.reasons import Reason, Why
from ..engine import Hand
from .cards import rank_with_article, total_text
from .language import _
from .numbers import percent

_SENTENCES = {
    Why.TENS: "The dealer's next card is a ten %(chance)s of the time; it takes a third to pay.",
    Why.LOSES_MORE: "Even the best other move loses %(loss)s of the bet on average, not half.",
    Why.TWO_HANDS: "Two hands that start from %(card)s do better than one of %(pair)s.",
    Why.FAVOURITE: "With just one more card this hand is the favourite, so a second bet pays.",
    Why.WOULD_BUST: "The next card busts this hand %(chance)s of the time.",
    Why.CANNOT_BUST: "No card can bust this hand.",
    Why.BEATEN: "%(seat)s already has %(theirs)s, so staying cannot win.",
    Why.BEHIND: "%(seat)s has %(theirs)s, and need only stay to beat %(total)s.",
    Why.DEALER_BEATS: "The dealer beats %(total)s from %(card)s %(chance)s of the time.",
    Why.NEEDS_A_BUST: (
        "On %(total)s you need the dealer to bust: %(chance)s of the time from %(card)s."
    ),
    Why.DEALER_BUSTS: "The dealer busts %(chance)s of the time from %(card)s.",
    Why.AS_WRITTEN: "%(text)s",
}


def reason_in_words(reason: Reason, names: Sequence[str] = ()) -> str:
    writers: dict[str, Callable[[Any], object]] = {
        "chance": percent,
        "loss": "{:.1%}".format,
        "card": rank_with_article,
        "seat": names.__getitem__,
    }
    values = {name: writers.get(name, str)(value) for name, value in reason.values.items()}
    if reason.why is Why.TWO_HANDS:
        values["pair"] = total_text(Hand((str(reason.values["card"]),) * 2))
    return _(_SENTENCES[reason.why], **values)
