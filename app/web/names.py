"""A player's name on a page."""

from markupsafe import Markup

from ..narration.names import name_in_words


def shown_name(name: str) -> Markup:
    """Isolated, so that a name in another script cannot reorder the sentence round it."""
    return Markup("<bdi>%s</bdi>") % name_in_words(name)
