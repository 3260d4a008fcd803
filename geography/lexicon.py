"""The words about America that can be spelled with the deck, and the strings that may not be."""

import codecs
import csv
import re
import tomllib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from typing import Literal

from geography.atlas import DATA_DIR, load_atlas

# A stored game names the version it was played with, so a released version never changes.
WORDS_VERSION = 1

MIN_LETTERS = 3
MAX_LETTERS = 24
MAX_TEXT_LENGTH = 100
WILD_CARDS = 6
ADDED_CATEGORY = "added"

# Latin letters that Unicode does not split into a plain letter and an accent, then the
# Hawaiian okina and the modifier apostrophe, which it counts as letters.
_FOLDS = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "\u02bb": "", "\u02bc": ""}
)

WordErrorCode = Literal["too-short", "too-long", "unspellable", "offensive"]


class WordError(ValueError):
    """A suggestion that cannot join the list. The message never repeats the suggestion."""

    def __init__(self, code: WordErrorCode) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True, slots=True)
class Word:
    letters: str
    name: str
    """The same letters as they are written, such as "New York"."""
    familiar: bool
    """Whether a ten-year-old may know it."""
    gloss: str
    """One line on what it has to do with America. Empty for a class's own word."""
    category: str


class Lexicon:
    """Words indexed by every beginning. Its methods take letters as `letters_of` gives them."""

    def __init__(
        self, words: Iterable[Word], offensive: frozenset[str], base: "Lexicon | None" = None
    ) -> None:
        self._offensive = offensive
        self._base = base
        self._words = {word.letters: word for word in sorted(words, key=lambda w: w.letters)}
        longer: defaultdict[str, list[Word]] = defaultdict(list)
        for letters, word in self._words.items():
            for end in range(len(letters)):
                longer[letters[:end]].append(word)
        # A layer stores only the beginnings that its own words touch; the base answers the rest.
        self._longer = {
            prefix: tuple(sorted(chain(own, self._inherited(prefix)), key=_easiest_first))
            for prefix, own in longer.items()
        }

    def __iter__(self) -> Iterator[Word]:
        """The shipped words in alphabetical order, then the class's own."""
        return chain(self._base or (), self._words.values())

    def __len__(self) -> int:
        return len(self._words) + len(self._base or ())

    def get(self, letters: str) -> Word | None:
        word = self._words.get(letters)
        return self._base.get(letters) if word is None and self._base is not None else word

    def begins_word(self, letters: str) -> bool:
        """Whether some word starts with these letters. A whole word counts."""
        if letters in self._longer or letters in self._words:
            return True
        return self._base is not None and self._base.begins_word(letters)

    def completions(self, prefix: str) -> Sequence[Word]:
        """The longer words that start with `prefix`: familiar first, then shorter, then A to Z."""
        return self._longer.get(prefix) or self._inherited(prefix)

    def is_offensive(self, letters: str) -> bool:
        """Whether the whole string is on the block list."""
        return letters in self._offensive

    def _inherited(self, prefix: str) -> Sequence[Word]:
        return () if self._base is None else self._base.completions(prefix)


def letters_of(text: str) -> str:
    """The text in A to Z alone: upper case, accents folded and everything else dropped."""
    return re.sub("[^A-Z]", "", _fold(text))


@lru_cache(maxsize=64)
def load_lexicon(version: int = WORDS_VERSION, added: tuple[str, ...] = ()) -> Lexicon:
    """The shipped list with a class's own words, which count as familiar, laid over it."""
    shipped = _shipped_lexicon(version)
    own = [
        Word(letters, name.strip(), familiar=True, gloss="", category=ADDED_CATEGORY)
        for name in added
        if (letters := letters_of(name)) and shipped.get(letters) is None
    ]
    return Lexicon(own, _block_list(version).strings, base=shipped) if own else shipped


def can_be_spelled(letters: str) -> bool:
    """Whether some deal can spell it, using each card once and wilds for what is missing."""
    if not re.fullmatch("[A-Z]+", letters) or len(letters) > len(load_atlas()) + WILD_CARDS:
        return False
    return (Counter(letters) - _deck_initials()).total() <= WILD_CARDS


def check_new_word(text: str) -> str:
    """The letters of a suggested word. Raises WordError if it cannot join a class's list."""
    if len(text) > MAX_TEXT_LENGTH:
        raise WordError("too-long")
    letters = letters_of(text)
    # Dropping a digit or a letter of another script would quietly make a different word.
    if any(char.isalnum() and not "A" <= char <= "Z" for char in _fold(text)):
        raise WordError("unspellable")
    if len(letters) < MIN_LETTERS:
        raise WordError("too-short")
    if len(letters) > MAX_LETTERS:
        raise WordError("too-long")
    if _block_list(WORDS_VERSION).refuses(text):
        raise WordError("offensive")
    if not can_be_spelled(letters):
        raise WordError("unspellable")
    return letters


@dataclass(frozen=True, slots=True)
class _BlockList:
    """The groups of blocked.toml, which says what each is for."""

    anywhere: frozenset[str]
    words: frozenset[str]
    strings: frozenset[str]
    fair: frozenset[str]

    def refuses(self, text: str) -> bool:
        if letters_of(text) in self.strings:
            return True
        rest = re.sub("[^A-Z]+", " ", _fold(text))
        for fair in sorted(self.fair):
            rest = re.sub(" ?".join(fair), " ", rest)
        parts = rest.split()
        # A stem may run across a space only from the start of a word. That catches one typed
        # with gaps, and spares a chance join such as the middle of "Dallas Lutheran".
        return any(
            part in self.words
            or any(stem in part for stem in self.anywhere)
            or "".join(parts[index:]).startswith(tuple(self.anywhere))
            for index, part in enumerate(parts)
        )


@cache
def _block_list(version: int) -> _BlockList:
    path = DATA_DIR / "words" / str(version) / "blocked.toml"
    groups = tomllib.loads(path.read_text(encoding="utf-8"))
    anywhere, words, alone, fair = (
        frozenset(codecs.decode(groups[name], "rot13").split())
        for name in ("anywhere", "words", "alone", "fair")
    )
    return _BlockList(anywhere, words, anywhere | words | alone, fair)


@cache
def _shipped_lexicon(version: int) -> Lexicon:
    return Lexicon(_read_words(version), _block_list(version).strings)


def _read_words(version: int) -> Iterator[Word]:
    for path in (DATA_DIR / "words" / str(version)).glob("*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                name = row["name"]
                yield Word(letters_of(name), name, row["familiar"] == "1", row["gloss"], path.stem)


@cache
def _deck_initials() -> Counter[str]:
    states = load_atlas().values()
    return Counter(name[0] for state in states for name in (state.name, state.capital))


def _easiest_first(word: Word) -> tuple[bool, int, str]:
    return not word.familiar, len(word.letters), word.letters


def _fold(text: str) -> str:
    split = unicodedata.normalize("NFKD", text).upper().translate(_FOLDS)
    return "".join(char for char in split if not unicodedata.combining(char))
