"""Why the engine said no."""

from collections.abc import Mapping
from typing import Any

from ..engine.errors import Fault, Refusal
from .language import N_, _, in_english, number

_SENTENCES: dict[Refusal | Fault, str] = {
    Refusal.NO_ROUND: N_("No round is being played."),
    Refusal.ROUND_RUNNING: N_("This round has to be finished first."),
    Refusal.NOT_IN_THESE_RULES: N_("This table's rules do not allow that move."),
    Refusal.INSURANCE_FIRST: N_("Insurance has to be taken or declined first."),
    Refusal.NO_INSURANCE: N_(
        "Insurance is offered only under a dealer's ace, before the hands are played."
    ),
    Refusal.NOT_TWO_CARDS: N_("That move is allowed on a hand's first two cards only."),
    Refusal.NOT_A_PAIR: N_("Only two cards of equal value can be split."),
    Refusal.TOO_MANY_HANDS: N_("This table does not allow splitting into more hands."),
    Refusal.NOT_AFTER_SPLIT: N_("That move is not allowed after a split at this table."),
    Refusal.NOT_9_TO_11: N_("This table allows doubling only on 9, 10 or 11, with no ace."),
    Refusal.NOT_UNDER_AN_ACE: N_("Without a hole card there is no surrender to an ace."),
    Refusal.TOO_FEW_CHIPS: N_("There are not enough chips for that move."),
    Refusal.ALL_BROKE: N_("Nobody has a chip to bet. Take new chips to play on."),
    Refusal.NOT_BROKE: N_("New chips are only for a player who has less than one."),
    Refusal.NOTHING_TO_SHUFFLE: N_("The next round gets a fresh shoe already."),
    Refusal.MATCH_OVER: N_("This match is over."),
    Refusal.NO_MATCH_OVER: N_("A rematch can only follow a match that is over."),
    Refusal.NO_CHIPS_IN_A_MATCH: N_("There are no new chips in a match."),
    Refusal.LAST_PLAYER: N_("The last player cannot leave."),
    Refusal.TABLE_FULL: N_("This table has played its last round. Please start a new game."),
    Fault.CONTROL_CHARACTERS: N_("A name cannot contain control characters."),
    Fault.INVISIBLE_NAME: N_("A name needs a character that can be seen."),
    Fault.NO_NAME: N_("Type the new name."),
    Fault.LONG_NAME: N_("A name can have up to %(most)s characters; this one has %(length)s."),
    Fault.TOO_MANY_MARKS: N_("This name has too many accents and other marks."),
    Fault.DEALERS_NAME: N_("The name “%(name)s” belongs to the dealer."),
    Fault.NAME_TAKEN: N_("Two players cannot both be called “%(name)s”."),
    Fault.NO_FREE_SEAT: N_("The table is full: it seats %(most)s players."),
    Fault.TOO_MANY_PEOPLE: N_(
        "A game remembers up to %(most)s people, so only those who have left can join."
    ),
    Fault.TOO_MANY_FOR_ONE_DECK: N_(
        "A one-deck casino table seats at most %(most)s players, "
        "or splits could use up the cards. Choose two decks or more."
    ),
    Fault.NOBODY_BETS: N_("Somebody must bet."),
    Fault.BET_TOO_HIGH: N_("A bet of %(bet)s is more than the chips held (%(chips)s)."),
    Fault.NOT_A_CARD: N_("%(word)s is not a card. Write rank then suit, as in AS 10D."),
    Fault.TOO_FEW_TO_STACK: N_(
        "The stacked cards need %(card)s %(wanted)s times, but this shoe holds only %(held)s. "
        "Choose more decks."
    ),
}


def explain(cause: Refusal | Fault | str, values: Mapping[str, Any] | None = None) -> str:
    if isinstance(cause, str):
        return cause
    shown = {name: v if isinstance(v, str) else number(v) for name, v in (values or {}).items()}
    return _(_SENTENCES[cause], **shown)


def explain_in_english(cause: Refusal | Fault | str, values: Mapping[str, Any]) -> str:
    with in_english():
        return explain(cause, values)
