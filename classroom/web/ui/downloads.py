"""Helpers for downloads: safe file names, and CSV cells that cannot run as formulas."""

import re
from collections.abc import Sequence

from django.http import HttpResponseBase
from django.utils.http import content_disposition_header

FILE_NAME_BYTES = 150
# Text that has apostrophes there already gets one more, so that escaping can be undone.
_FORMULA = re.compile(r"[' ]*[=+\-@\t\r\n]")


def file_name(parts: Sequence[str], extension: str) -> str:
    """Join the words with hyphens and drop punctuation, so that any file system accepts it."""
    stem = "-".join(re.findall(r"\w+", " ".join(parts).replace("'", "").replace("’", "")))
    return f"{stem.encode()[:FILE_NAME_BYTES].decode(errors='ignore')}.{extension}"


def save_as(response: HttpResponseBase, name: str) -> None:
    response["Content-Disposition"] = str(content_disposition_header(True, name))


def escape_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
