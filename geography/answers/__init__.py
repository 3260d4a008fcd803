"""Which place a child meant by what they typed.

Case, accents, spacing and punctuation never matter, and "St." is "Saint". A small slip, or a
spelling by ear, still names the place, inexactly. The name of another real place only ever names
that place, and a guess that is as near to one place as to another names neither.
A place's Spanish name is as good as its US one.
"""

from geography.answers.matching import Match
from geography.answers.names import SPANISH_NAMES, normalize, real_places
from geography.answers.phrases import (
    MAX_TYPED_LENGTH,
    identify_city,
    identify_postal_code,
    identify_state,
)

__all__ = [
    "MAX_TYPED_LENGTH",
    "SPANISH_NAMES",
    "Match",
    "identify_city",
    "identify_postal_code",
    "identify_state",
    "normalize",
    "real_places",
]
