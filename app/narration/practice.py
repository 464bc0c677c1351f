"""What practice says of an answer."""

from ..coach.spots import Spot
from ..learning.practice import INSURANCE, Answer
from .coach import spot_in_words
from .language import _
from .moves import move_label


def answer_in_words(answer: Answer) -> str:
    if answer.spot == INSURANCE:
        return _("Right: decline insurance.") if answer.is_right else _("No. Decline insurance.")
    values = {
        "hand": spot_in_words(Spot.named(answer.spot)),
        "move": move_label(answer.move),
        "best": move_label(answer.by_the_chart),
    }
    if not answer.is_right:
        return _("No. On %(hand)s the rule says %(best)s, not %(move)s.", **values)
    if answer.move is answer.by_the_chart:
        return _("Right: %(move)s on %(hand)s.", **values)
    return _("Right for those very cards, though on %(hand)s the chart says %(best)s.", **values)
