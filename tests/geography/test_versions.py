import hashlib

import pytest

from geography.atlas import DATA_DIR

RELEASED = {
    "facts/1": "b826d042435f2c99",
    "words/1": "ece4dc1d916d6020",
}


@pytest.mark.parametrize("folder", RELEASED)
def test_a_released_version_never_changes(folder):
    """Stored games replay against these files. Put a correction in a new version."""
    paths = sorted(p for p in (DATA_DIR / folder).iterdir() if p.suffix in {".csv", ".toml"})
    text = "".join(path.name + path.read_text(encoding="utf-8") for path in paths)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == RELEASED[folder]
