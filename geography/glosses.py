"""The words' glosses in other languages. No game depends on them, so they have no versions."""

import csv
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from geography.atlas import DATA_DIR
from geography.lexicon import letters_of


@cache
def load_glosses(language: str) -> Mapping[str, str]:
    """By the word's letters. Empty for English, whose glosses are in the word list."""
    glosses: dict[str, str] = {}
    for path in (DATA_DIR / "glosses" / language).glob("*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            glosses |= {letters_of(row["name"]): row["gloss"] for row in csv.DictReader(file)}
    return MappingProxyType(glosses)
