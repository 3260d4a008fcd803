"""A class list as CSV that the reader takes back unchanged."""

import csv
import io
from collections.abc import Iterable

from classroom.people.rosters.names import Listed
from classroom.people.rosters.reading.headings import OWN_HEADINGS
from classroom.web.ui.downloads import escape_formula


def as_csv(children: Iterable[Listed], line_end: str = "\r\n") -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator=line_end)
    writer.writerow(OWN_HEADINGS)
    writer.writerows(map(escape_formula, (*child.name, child.school_id)) for child in children)
    return text.getvalue()
