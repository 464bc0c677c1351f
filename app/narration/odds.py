"""The house edge, the named tables, and a player's prospects in words."""

from collections.abc import Sequence
from statistics import NormalDist

from ..coach.plays import Step
from ..coach.swings import outcome_of
from ..learning.casino_tables import NamedTable
from .cards import rank_text
from .language import N_, _, decimal, ngettext, number
from .numbers import percent, signed

_ROUNDS = 100
_MANY_ROUNDS = 10_000
_CHIPS = 10
_TABLE_NAMES = {
    NamedTable.GOOD: N_("A good table"),
    NamedTable.COMMON: N_("A common table"),
    NamedTable.SIX_TO_FIVE: N_("A 6 to 5 table"),
    NamedTable.EUROPEAN: N_("A European table"),
    None: N_("Your own rules"),
}


def table_name(table: NamedTable | None) -> str:
    return _(_TABLE_NAMES[table])


def edge_in_words(edge: float) -> str:
    chips = decimal(abs(edge) * _ROUNDS * _CHIPS, 1)
    values = {"rounds": _ROUNDS, "bet": _CHIPS, "chips": chips}
    if edge < 0:
        return _("On average, %(rounds)s rounds at %(bet)s chips win %(chips)s chips.", **values)
    return _("On average, %(rounds)s rounds at %(bet)s chips lose %(chips)s chips.", **values)


def hour_in_words(hour: NormalDist) -> list[str]:
    """Say an hour's average and its swing, which is known to only two figures."""
    amount = decimal(abs(hour.mean), 2)
    if hour.mean > 0:
        average = _("Expected win: %(amount)s.", amount=amount)
    else:
        average = _("Expected loss: %(amount)s.", amount=amount)
    swing = number(round(float(f"{hour.stdev:.2g}")))
    return [average, _("Usual swing: about %(amount)s up or down.", amount=swing)]


def outlook_in_words(edge: float) -> str:
    if edge < 0:
        return _(
            "On paper, best play wins a little under these rules. Casinos hardly ever offer them: "
            "at nearly every real table, best play still loses on average."
        )
    return _("Even the best play loses on average. Bring only what you can afford to lose.")


def signed_percent(share: float) -> str:
    return _("%(number)s%%", number=signed(100 * share, 1))


def prospects_in_words(steps: Sequence[Step]) -> list[str]:
    short, long = outcome_of(steps, _ROUNDS), outcome_of(steps, _MANY_ROUNDS)
    chips = round(abs(short.mean) * _CHIPS)
    values = {"unit": _CHIPS, "rounds": _ROUNDS}
    if short.mean > 0:
        average = ngettext(
            "With a unit of %(unit)s chips, %(rounds)s rounds win about %(num)s chip on average.",
            "With a unit of %(unit)s chips, %(rounds)s rounds win about %(num)s chips on average.",
            chips,
            **values,
        )
    else:
        average = ngettext(
            "Counting does not beat these rules: with a unit of %(unit)s chips, "
            "%(rounds)s rounds lose about %(num)s chip on average.",
            "Counting does not beat these rules: with a unit of %(unit)s chips, "
            "%(rounds)s rounds lose about %(num)s chips on average.",
            chips,
            **values,
        )
    swings = _(
        "Luck is far larger: one time in three, the result is more than %(chips)s chips from that.",
        chips=number(round(short.stdev * _CHIPS, -1)),
    )
    behind = _(
        "Even after %(rounds)s rounds without a slip, the chance of being behind is %(chance)s.",
        rounds=number(_MANY_ROUNDS),
        chance=percent(long.cdf(0)),
    )
    return [average, swings, behind]


def row_label(row: str) -> str:
    """Return a row's short label. A hard total is just its number."""
    match row.split("-"):
        case ["pair", rank]:
            return f"{rank_text(rank)},{rank_text(rank)}"
        case ["soft", total]:
            return _("Soft %(total)s", total=total)
    return {"hard-7": "≤7", "hard-18": "18+"}.get(row, row.removeprefix("hard-"))
