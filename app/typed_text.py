"""Reading an answer as people type it, in a form or at the terminal."""

import unicodedata

DASHES = tuple("-\u2010\u2011\u2012\u2013\u2014\u2212\u30fc")
"""What keyboards give for a hyphen or a minus."""
_LONGEST_ANSWER = 200


def tidied(typed: str) -> str:
    """Strip case, width, direction marks and surrounding space, and cut off very long text."""
    if len(typed := typed.strip()) > _LONGEST_ANSWER:
        # No field accepts text that ends in an ellipsis.
        return typed[:_LONGEST_ANSWER] + "…"
    return "".join(map(_plain, typed)).strip().casefold()


def _plain(character: str) -> str:
    match unicodedata.category(character):
        case "Cf":
            return ""
        case "No":  # ², ½ and ① must not turn into ordinary digits
            return character
        case _:
            return unicodedata.normalize("NFKC", character)
