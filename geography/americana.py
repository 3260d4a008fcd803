"""A few words of Americana for each state.

They are listed in a data file, since a search of the glosses would give George Washington
to the state of Washington. No game depends on them, so they have no versions.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from geography.atlas import DATA_DIR
from geography.lexicon import Word, load_lexicon


@cache
def load_americana() -> Mapping[str, tuple[Word, ...]]:
    """By postal code, in order of the states' names."""
    words = {word.name: word for word in load_lexicon()}
    chosen = tomllib.loads((DATA_DIR / "americana.toml").read_text(encoding="utf-8"))
    return MappingProxyType(
        {code: tuple(words[name] for name in names) for code, names in chosen.items()}
    )
