"""The odds of each legal move, worked out from what a player can see."""

from .advice import Advice
from .advisers import advise
from .chart import by_the_chart
from .counting import true_count

__all__ = ["Advice", "advise", "by_the_chart", "true_count"]
