"""Tells whether a PDF still shows what its page shows."""

import hashlib
import re
from pathlib import Path
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles import finders

METADATA_KEY = "/StatesideFingerprint"
REFERENCE = re.compile(rb"""(?:href="|url\(["']?)([^"')#]+\.(?:css|svg|woff2))""")


def static_file(url: str) -> Path:
    found = finders.find(url.removeprefix(settings.STATIC_URL))
    if not found:
        raise FileNotFoundError(f"No static file is at {url}.")
    return Path(found)


def fingerprint(html: str) -> str:
    """A digest of the page and of every style sheet, picture and font that it leads to."""
    contents = {"/": html.encode()}
    unread = ["/"]
    while unread:
        base = unread.pop()
        for reference in REFERENCE.findall(contents[base]):
            if (url := urljoin(base, reference.decode())) not in contents:
                # Git may check text out with either line ending.
                contents[url] = static_file(url).read_bytes().replace(b"\r\n", b"\n")
                unread.append(url)
    return hashlib.sha256(b"".join(contents[url] for url in sorted(contents))).hexdigest()
