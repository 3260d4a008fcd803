"""What a backup says about itself. docs/compatibility.md describes the format."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

FORMAT_VERSION = 1
PRODUCT = "stateside"


class NotAManifestError(Exception):
    pass


class NewerFormatError(Exception):
    pass


@dataclass(frozen=True)
class Contents:
    engine: str
    bytes: int
    sha256: str


@dataclass(frozen=True)
class Manifest:
    release: str
    made_at: datetime
    database: Contents


def write_manifest(manifest: Manifest) -> str:
    fields = asdict(manifest) | {"made_at": manifest.made_at.isoformat(timespec="seconds")}
    return json.dumps({"product": PRODUCT, "format": FORMAT_VERSION, **fields}, indent=1)


def read_manifest(content: bytes) -> Manifest:
    try:
        data = json.loads(content)
        if data["product"] != PRODUCT or _field(data, "format", int) < 1:
            raise NotAManifestError
        # A later format may have other fields, or another engine.
        if data["format"] > FORMAT_VERSION:
            raise NewerFormatError
        stored = data["database"]
        if stored["engine"] != "sqlite":
            raise NotAManifestError
        return Manifest(
            _field(data, "release", str),
            datetime.fromisoformat(data["made_at"]),
            Contents(stored["engine"], _field(stored, "bytes", int), _field(stored, "sha256", str)),
        )
    except (KeyError, RecursionError, TypeError, ValueError) as error:
        raise NotAManifestError from error


def _field(data: Any, name: str, kind: type) -> Any:
    if type(data[name]) is not kind:
        raise NotAManifestError
    return data[name]
