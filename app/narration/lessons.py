"""The course in words: the lessons, the rules to remember, and what the first lesson teaches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby

from ..coach.chart import Cell
from ..coach.spots import ROWS, UP_CARDS
from ..engine import Move
from ..learning.first_lesson import Moment
from ..learning.lessons import Rule, Topic
from .cards import rank_text
from .language import N_, _, listed

_TITLES = {
    Topic.HARD: N_("Hard 12 to 16"),
    Topic.EASY: N_("Very low and very high"),
    Topic.DOUBLE: N_("Doubling 9, 10 and 11"),
    Topic.SOFT: N_("Soft hands"),
    Topic.PAIR: N_("Pairs"),
    Topic.ALL: N_("Mixed hands"),
    Topic.MISTAKES: N_("Your mistakes"),
}
_INTRODUCTIONS = {
    Topic.HARD: N_(
        "A hand is hard when it has no ace that counts 11, so one card can bust it. "
        "Take that risk only if the dealer's card is strong."
    ),
    Topic.EASY: N_("No card can bust a low hand, and most cards bust a high one."),
    Topic.DOUBLE: N_(
        "Four cards in thirteen count 10, so one more card often makes these hands strong."
    ),
    Topic.SOFT: N_("A hand is soft while its ace counts 11: an ace and a six are soft 17."),
    Topic.PAIR: N_("Split to turn one poor hand into two better ones, or against a weak dealer."),
}


def topic_title(topic: Topic) -> str:
    return _(_TITLES[topic])


def introduction(lesson: Topic) -> str:
    return _(_INTRODUCTIONS[lesson])


_ALWAYS = {
    Move.HIT: N_("always hit"),
    Move.STAY: N_("always stay"),
    Move.DOUBLE: N_("always double"),
    Move.SPLIT: N_("always split"),
}
_AGAINST = {
    Move.STAY: N_("stay against %(cards)s"),
    Move.DOUBLE: N_("double against %(cards)s"),
    Move.SPLIT: N_("split against %(cards)s"),
    Move.SURRENDER: N_("surrender against %(cards)s"),
}
_OTHERWISE = {
    Move.HIT: N_("otherwise hit"),
    Move.STAY: N_("otherwise stay"),
    Move.SPLIT: N_("otherwise split"),
}
_IF_NOT_ALLOWED = {
    Move.HIT: N_("%(move)s (if you cannot, hit)"),
    Move.STAY: N_("%(move)s (if you cannot, stay)"),
    Move.SPLIT: N_("%(move)s (if you cannot, split)"),
}
_IN_A_PAIR = {
    "2": N_("twos"),
    "3": N_("threes"),
    "4": N_("fours"),
    "5": N_("fives"),
    "6": N_("sixes"),
    "7": N_("sevens"),
    "8": N_("eights"),
    "9": N_("nines"),
    "T": N_("tens"),
    "A": N_("aces"),
}


def rule_in_words(rule: Rule) -> str:
    """Say a rule, as in "Hard 13 or 14: stay against 2 to 6, otherwise hit."."""
    return _("%(hands)s: %(moves)s.", hands=_hands(rule.rows), moves=_moves(rule.cells))


def _hands(rows: Sequence[str]) -> str:
    kind, ends = rows[0].partition("-")[0], [row.partition("-")[2] for row in rows]
    if kind == "pair":
        return _("A pair of %(ranks)s", ranks=listed([_(_IN_A_PAIR[end]) for end in ends], "or"))
    if kind == "soft":
        return _("Soft %(total)s", total=listed(list(_runs(ends)), "or"))
    if rows[0] == ROWS["hard"][0]:
        return _("Hard %(total)s or less", total=ends[-1])
    if rows[-1] == ROWS["hard"][-1]:
        return _("Hard %(total)s or more", total=ends[0])
    return _("Hard %(total)s", total=listed(list(_runs(ends)), "or"))


def _moves(cells: Sequence[Cell]) -> str:
    up_cards: dict[Cell, list[str]] = defaultdict(list)
    for up_card, cell in zip(UP_CARDS, cells, strict=True):
        up_cards[cell].append(up_card)
    if len(up_cards) == 1:
        return _with_fallback(_(_ALWAYS[cells[0].move]), cells[0], implied=cells[0].move)
    rest = next(move for move in _OTHERWISE if Cell(move, move) in up_cards)
    exceptions = [
        _with_fallback(_(_AGAINST[cell.move], cards=_up_cards(ranks)), cell, implied=rest)
        for cell, ranks in up_cards.items()
        if cell.move is not rest
    ]
    clauses = [*exceptions, _(_OTHERWISE[rest])]
    return reduce(lambda a, b: _("%(clause)s, %(next)s", clause=a, next=b), clauses)


def _with_fallback(words: str, cell: Cell, implied: Move) -> str:
    if cell.otherwise in (cell.move, implied):
        return words
    return _(_IF_NOT_ALLOWED[cell.otherwise], move=words)


def _up_cards(ranks: Sequence[str]) -> str:
    numbers = _runs([rank_text(rank) for rank in ranks if rank != "A"])
    return listed([*numbers, *([_("an ace")] if "A" in ranks else [])], "or")


def _runs(numbers: Sequence[str]) -> Iterator[str]:
    """Yield rising numbers one by one, but three or more in a row as "2 to 6"."""
    for _step, run in groupby(enumerate(numbers), key=lambda pair: int(pair[1]) - pair[0]):
        together = [number for _place, number in run]
        if len(together) > 2:
            yield _("%(first)s to %(last)s", first=together[0], last=together[-1])
        else:
            yield from together


# For each of the first lesson's hands: before each move, and then at its end.
_TEACHING = {
    "hit": (
        N_("Get closer to 21 than the dealer. Your cards add up to 8. Tap Hit for another."),
        N_("That makes 11. A jack, queen or king would add 10. Hit again."),
        N_("21 is the best total. It beats the dealer's 18, so you win as much as you bet."),
    ),
    "stay": (
        N_("19 is a good total. Tap Stay to keep it. Casinos call this “Stand”."),
        N_("The dealer plays last, and has no choice: draw below 17, stay from 17."),
    ),
    "dealer": (
        N_("Look at the dealer's card. From 2 to 6, the dealer often goes over 21. So stay."),
        N_("The dealer went over 21, so even 13 wins. Against 7 or more, you would have hit."),
    ),
    "bust": (
        N_("15 will rarely beat a dealer who starts with 10. Take the risk: hit."),
        N_("Over 21 is a bust, and loses at once. Hitting was still right: staying loses more."),
    ),
    "soft": (
        N_("An ace counts 11 or 1. While it counts 11 your hand is soft, and cannot bust. Hit."),
        N_("The ace now counts 1, so this is a hard 17. Stay."),
        N_("Equal totals are a push: you get your bet back."),
    ),
    "blackjack": (N_("An ace with a card that counts 10 is a blackjack. It pays 15 for your 10."),),
    "double": (
        N_("11 is a strong start. Tap Double: bet twice as much, for exactly one more card."),
        N_("Twice the bet, twice the win. You may double only on your first two cards."),
    ),
    "split": (
        N_(
            "16 is poor, but two eights are a pair. "
            "Tap Split: bet again and play each as its own hand."
        ),
        N_("Each eight gets a new card in turn. Your first hand is 18: stay."),
        N_("Your second hand is a soft 19. Stay again."),
        N_("Each hand wins or loses by itself."),
    ),
    "insurance": (
        N_(
            "The dealer's ace lets you insure: an extra bet that the dealer has blackjack. "
            "It usually loses. Decline."
        ),
        N_("There was no blackjack, so insurance would have lost. Stay on your 20."),
        N_("Now you can play. Next, learn the best move for every hand."),
    ),
}


def teaching(moment: Moment) -> str:
    return _(_TEACHING[moment.idea][moment.moves_made])
