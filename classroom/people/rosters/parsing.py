"""The nameparser library, set up for class lists."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nameparser import ParsedName, Parser


def parse(text: str, *, two_last_names: bool = False) -> "ParsedName":
    return _parser(two_last_names).parse(text)


@cache
def _parser(two_last_names: bool) -> "Parser":
    # Imported late: it is slow to load, and most runs of the server never need it.
    from nameparser import DEFAULT_NICKNAME_DELIMITERS, Lexicon, Parser, Policy, locales, parser_for

    lexicon = (
        Lexicon.default()
        .add("ten", "des", kind="particle")
        .add("2nd", "3rd", "4th", kind="generation")
    )
    quotes = DEFAULT_NICKNAME_DELIMITERS | {("\u2018", "’")}
    parser = Parser(lexicon=lexicon, policy=Policy(nickname_delimiters=quotes))
    return parser_for(locales.ES, base=parser) if two_last_names else parser


def is_spanish_first_name(folded: str) -> bool:
    from nameparser import locales

    return folded in locales.ES.lexicon.given_names
