"""What a teacher writes beside a name, such as "(IEP)". The lists of words are model-written."""

import re

from classroom.people.rosters.parsing import parse

_SUFFIX = r"(?:[js]n?r|ii|iii|iv|v|2nd|3rd|4th)\b"
_BRACKETED = re.compile(r"[(\[{\uff08][^()\[\]{}\uff08\uff09]*[)\]}\uff09]")
_NEVER_CLOSED = re.compile(r"[(\[{\uff08].*")
_OPENING_QUOTES, _CLOSING_QUOTES = "'\"“\u2018«„", "'\"”’»“"
_FOOTNOTE_MARK = re.compile(r"[*★☆⭐⚠\ufe0f]+|(?<=[^\W\d])[+^!]+$")
# A hyphen with a space on one side only is more often a slip in "Smith- Hall".
_TO_THE_END = re.compile(
    r"(?<=\S)(?: [-\u2013\u2014/|~=]+(?: |$)|--|: | #(?=[^\W\d])|(?: -|- )(?![A-Z][a-z])).*"
)
_AFTER_A_COMMA = re.compile(rf" ?[,;](?! ?{_SUFFIX}).*", re.IGNORECASE)
_CODE = (
    r"(?i:iep|i\.e\.p\.?|504|esl|esol|sped|adhd|asd|mtss|tdah|gifted|dyslexi[ac]|dislexia"
    r"|autis(?:m|mo|tic)|diabet(?:es|ic)|asthma|epilep(?:sy|sia)|allerg(?:y|ies|ic)|alergias?"
    r"|epi-?pen|homeless|withdrawn)"
)
# "Ava has IEP" and "Ava peanut allergy" lose their lower-case words too.
_CODED = re.compile(rf"(?:(?<=\w)(?: [a-z]+)+ |[ /_,-]*)(?<![^\W_]){_CODE}(?![^\W_]).*")
_LEADING_CODE = re.compile(rf"^{_CODE}[ :/-]+(?=\w)")
# These are also names or parts of names, so they count only in capitals after lower case.
_CAPITAL_CODES = re.compile(
    r"(?:(?<=[a-zß-ÿ.])[ /,-]+(?:ELL?|MLL?|EB|ESE|LEP|ENL|ELD|GT|G/T|TAG|GATE|AIG|RTI|BIP|SLD"
    r"|OHI|ADD|ODD|NEE|NEAE|TEA|PEI)|(?<=\w)[ /,-]+ELL)(?:[ /,+&-]+[A-Z]{2,4})*$"
)


def without_remarks(text: str) -> str:
    """A whole name, in which a comma may part the last name from the first."""
    text = _without_quoted(text)
    while (shorter := _BRACKETED.sub(" ", text)) != text:
        text = shorter
    text = _FOOTNOTE_MARK.sub(" ", _NEVER_CLOSED.sub("", text))
    text = " ".join(text.split()).replace(" ,", ",")
    for pattern in (_LEADING_CODE, _TO_THE_END, _CODED, _CAPITAL_CODES):
        text = pattern.sub("", text)
    return text.strip()


def part_without_remarks(text: str) -> str:
    """A first or last name by itself, in which only "Jr." and the like follow a comma."""
    return "" if text == "ELL" else _AFTER_A_COMMA.sub("", without_remarks(text))


def _without_quoted(text: str) -> str:
    """nameparser tells the quotes in `Rob 'Bobby' O'Neil` from the apostrophe."""
    if not re.search(f" [{_OPENING_QUOTES}]", text):
        return text
    spans = [t.span for t in parse(text).tokens if t.role.value == "nickname" and t.span]
    for start, end in reversed(spans):
        text = text[:start].rstrip(_OPENING_QUOTES) + text[end:].lstrip(_CLOSING_QUOTES)
    return text
