"""Reading an answer as people type it, in a form or at the terminal."""

import unicodedata


def tidied(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().casefold()
