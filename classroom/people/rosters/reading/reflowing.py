"""Lists copied from an email, a document or a PDF, which come without a table's separators."""

import re

from classroom.people.rosters.reading.headings import as_header
from classroom.people.rosters.reading.limits import MAX_HEADING_ROWS
from classroom.people.rosters.reading.tables import Row

_LONGEST_LINE = 10_000
_FIRST_RECIPIENT = re.compile(r"\s*+[^<\n,;]*+(?:, [^<\n,;]*+)?<[^<>\s@]*+@")


def one_to_a_line(text: str) -> str:
    """Split an email's recipients, or one line of full names, into lines. Drop Word's bullets."""
    text = re.sub(r"(?m)^[o§Ø]\t", "", text)
    if "\t" in text:
        return text
    if _FIRST_RECIPIENT.match(text):
        return re.sub(r"(?<=>) ?[;,][^\S\n]*\n?", "\n", re.sub(r"^\s*(?i:to:|cc:) *", "", text))
    line = text.strip()
    if len(line) > _LONGEST_LINE or re.search(r"[\r\n\d]", line):
        return text
    # With one comma, it is "Last, First".
    separator, fewest = (";", 2) if ";" in line else (",", 3)
    parts = [re.sub(r"^and |^y ", "", part.strip()) for part in line.split(separator)]
    parts = list(filter(None, parts))
    are_names = len(parts) >= fewest and all(" " in part for part in parts)
    return "\n".join(parts) if are_names and not as_header(Row(1, parts)) else text


def is_aligned_by_spaces(sample: str) -> bool:
    lines = [line.strip() for line in sample.splitlines() if line.strip()][:MAX_HEADING_ROWS]
    return "\t" not in sample and 2 * sum("   " in line for line in lines) > len(lines)


def with_tabs_for_gaps(text: str) -> str:
    return re.sub(r"(?<=\S) {2,}+(?=\S)", "\t", text)
