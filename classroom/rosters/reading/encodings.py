"""Bytes as text. General detectors guess badly from a few names, so this one knows names."""

import codecs
import re
import unicodedata
from contextlib import suppress

from django.utils.translation import gettext as _

from classroom.rosters.reading.errors import ReadError

# What spreadsheets call "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)", and Windows in Vietnam.
LEGACY = {
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "DOS",
    "cp1258": "Windows-1258",
}
# UTF-32's mark starts with UTF-16's, so it goes first.
_UNICODE = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_SAMPLE_BYTES = 100_000
# What accents turn into under the wrong encoding.
_SIGNS = "¡-©«-³µ¶\u00b8¹»-¿\u00d7÷ƒ†‡‰€™\u02c6\u02dc\u201a„\u2039\u203a"
_SIGNS += "\u2200-\u22ff\u2500-\u259f"
_GARBLE = re.compile(
    rf"[{_SIGNS}\ufffd]|[a-zß-ÿ][À-ÞŠŽŒŸ]|[À-ÿ]{{4}}|[a-z][\u2013—…•][a-z]|Ã[^\0-\x7f]"
)
# Windows-1252 as Latin-1. Windows reads its five unassigned bytes as Latin-1 does.
_TO_LATIN_1 = {
    ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)
}


def is_garbled(name: str) -> bool:
    """Excel writes a question mark for a letter that its encoding lacks."""
    return "?" in name or bool(_GARBLE.search(name))


def mended(text: str) -> str:
    """Excel opens UTF-8 without a byte order mark as Windows-1252, and saves José as JosÃ©."""
    if text.isascii() or not is_garbled(text):
        return text
    with suppress(UnicodeError):
        original = text.translate(_TO_LATIN_1).encode("latin-1").decode("utf-8")
        if not is_garbled(original):
            return original
    return text


def decode(data: bytes) -> tuple[str, str]:
    """The text, with any byte order mark, and its encoding."""
    encodings = [name for name in _UNICODE if data.startswith("\ufeff".encode(name))][:1]
    if not encodings and b"\0" in data[:100]:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding), encoding
    if not encodings:
        for encoding in sorted(LEGACY, key=lambda name: _oddness(data, name)):
            with suppress(UnicodeDecodeError):
                return data.decode(encoding), encoding
    raise ReadError(_("That file is damaged or is not text. Save it again as CSV UTF-8 or XLSX."))


def _oddness(data: bytes, encoding: str) -> tuple[int, bool]:
    sample = data[:_SAMPLE_BYTES]
    text = unicodedata.normalize("NFC", codecs.decode(sample, encoding, "replace"))
    is_from_a_mac = b"\r" in sample and b"\n" not in sample
    return len(_GARBLE.findall(text)), is_from_a_mac != (encoding == "mac-roman")
