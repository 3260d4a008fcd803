"""Class codes: easy to read from a projector, and never a word."""

import re
import secrets
import unicodedata

ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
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
