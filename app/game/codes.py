"""The code that opens a table to guests."""

import secrets

from ..typed_text import DASHES, tidied

# Characters that are easily confused, such as 0, O and Q, are left out.
ALPHABET = "ACDEFHJKMNPRTWXY3479"
LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """Return the code that was typed, or None. Case, width, spaces and hyphens do not matter."""
    kept = (each for each in tidied(typed) if not each.isspace() and each not in DASHES)
    code = "".join(str(int(each)) if each.isdecimal() else each.upper() for each in kept)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
