import re
from pathlib import Path

import pytest

from classroom.server import static

HASHED = r"\.[0-9a-f]{12}\.\w+"


@pytest.fixture
def sources(settings, tmp_path):
    folder = tmp_path / "sources"
    folder.mkdir()
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [folder]
    settings.STATIC_ROOT = tmp_path / "collected"
    settings.STORAGES = {"staticfiles": {"BACKEND": "classroom.server.static.HashedStorage"}}
    return folder


def collected(settings, stem):
    (path,) = Path(settings.STATIC_ROOT).glob(f"{stem}.*.js")
    return path


def test_a_pages_files_are_hashed_compressed_and_cached(probe):
    page = probe.http.get("/teacher/sign-in/")
    urls = re.findall(r'"(/static/[^"]+\.(?:js|css))"', page.text)

    assert page.headers["content-encoding"] == "gzip"
    assert urls
    for url in urls:
        reply = probe.http.get(url)
        assert re.search(HASHED, url)
        assert "immutable" in reply.headers["cache-control"]
        assert len(reply.content) < 1000 or reply.headers["content-encoding"]


@pytest.mark.parametrize(
    "statement",
    [
        'import { a } from "./part.js";',
        "import {\n  a,\n} from './part.js'",
        'import "./part.js";',
        'export * from "./part.js";',
        'await import("./part.js");',
    ],
)
def test_imports_point_at_hashed_names(settings, sources, statement):
    (sources / "part.js").write_text('/** @type {import("../types")} */ export const a = 1;')
    (sources / "main.js").write_text(statement)

    static.collect()

    assert f'"./{collected(settings, "part").name}"' in collected(settings, "main").read_text()


def test_files_are_collected_again_only_when_one_changes(settings, sources):
    (sources / "main.js").write_text("one()")
    static.collect()
    first = collected(settings, "main")
    first.write_text("untouched")

    static.collect()
    assert first.read_text() == "untouched"

    (sources / "main.js").write_text("two()")
    static.collect()
    assert collected(settings, "main").read_text() == "two()"
