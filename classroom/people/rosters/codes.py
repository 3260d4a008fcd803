"""Class codes: easy to read from a projector, and never a word."""

import re
import secrets
import unicodedata

# No vowels, and none of 0, 1, L, B, S and Z, which pass for O, I, 1, 8, 5 and 2.
ALPHABET = "23456789CDFGHJKMNPQRTVWX"
LENGTH = 5
# Even without vowels, three letters in a row can look like a rude word.
_UNFIT = re.compile(r"[A-Z]{3}|(.)\1\1")


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if not _UNFIT.search(code):
            return code


def tidy_code(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
