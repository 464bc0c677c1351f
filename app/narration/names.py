"""Default names, which are stored in English and shown in the reader's language."""

from markupsafe import Markup

from ..engine.names import computer_number, default_number
from .language import _


def name_in_words(name: str) -> str:
    if number := default_number(name):
        return _("Player %(number)s", number=number)
    if number := computer_number(name):
        return _("Computer %(number)s", number=number)
    # No player may be called "Dealer", so this is safe to translate.
    return _("Dealer") if name == "Dealer" else name


def shown_name(name: str) -> Markup:
    """Return a name for a page, isolated so that its script cannot reorder the sentence."""
    return Markup("<bdi>%s</bdi>") % name_in_words(name)
