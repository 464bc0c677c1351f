"""The names that nobody typed. They are stored in English, and shown in the reader's language."""

from ..engine.names import default_number
from .language import _


def name_in_words(name: str) -> str:
    if number := default_number(name):
        return _("Player %(number)s", number=number)
    return _("Dealer") if name == "Dealer" else name  # which no player may be called
