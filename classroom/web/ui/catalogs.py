"""`make messages`: brings each language's catalog in line with the text that children see.

Needs GNU gettext and polib. The compiled catalogs are committed, so Stateside runs without them.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from jinja2 import Environment

from classroom.web.ui.jinja import JoinLines

ROOT = Path(__file__).resolve().parents[3]
LOCALE_DIR = ROOT / "classroom" / "locale"
SOURCES = ("classroom/**/*.py", "templates/**/*.html", "templates/**/*.jinja")


def catalog_paths() -> list[Path]:
    return sorted(LOCALE_DIR.glob("*/LC_MESSAGES/django.po"))


def teacher_only_patterns() -> list[str]:
    lines = (LOCALE_DIR / "teacher-only.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def child_facing_sources() -> list[Path]:
    """All but the pages built on the teacher's layout, and what teacher-only.txt lists."""
    patterns = teacher_only_patterns()
    return [
        path
        for path in chain.from_iterable(map(ROOT.glob, SOURCES))
        if not _is_listed(path, patterns) and not _extends_teacher_layout(path)
    ]


def extract() -> polib.POFile:
    """The child-facing messages, untranslated: Django's first, then those of Jinja templates."""
    sources = sorted(child_facing_sources())
    messages = _extract_with_django([path for path in sources if path.suffix != ".jinja"])
    known = {entry.msgid_with_context: entry for entry in messages}
    for path in (path for path in sources if path.suffix == ".jinja"):
        location = (path.relative_to(ROOT).as_posix(), "")
        for found in extract_from_jinja(path.read_text(encoding="utf-8")):
            entry = known.setdefault(found.msgid_with_context, found)
            if entry is found:
                messages.append(entry)
            if location not in entry.occurrences:
                entry.occurrences.append(location)
    return messages


def extract_from_jinja(source: str) -> Iterator[polib.POEntry]:
    """The messages of one template, found by Jinja's own extractor."""
    environment = Environment(extensions=["jinja2.ext.i18n", JoinLines])
    environment.policies["ext.i18n.trimmed"] = True
    for _line, function, found in environment.extract_translations(source):  # type: ignore[attr-defined]
        # An argument that is not a literal string, such as a plural's count, is None.
        strings = list(found) if isinstance(found, tuple) else [found]
        context = strings.pop(0) if function in ("pgettext", "npgettext") else None
        if strings[0] is None:
            continue
        entry = polib.POEntry(msgctxt=context, msgid=strings[0])
        if function in ("ngettext", "npgettext"):
            entry.msgid_plural, entry.msgstr_plural = strings[1], {0: "", 1: ""}
        if "%(" in entry.msgid + entry.msgid_plural:
            entry.flags.append("python-format")
        yield entry


def _extract_with_django(sources: list[Path]) -> polib.POFile:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for source in sources:
            copy = folder / "sources" / source.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        (folder / "sources" / "locale").mkdir()
        # With our settings, makemessages would write into the real catalogs.
        environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        command = ["makemessages", "--locale=en", "--add-location=file", "--verbosity=0"]
        command.append("--extension=html,py")
        subprocess.run(
            [sys.executable, "-m", "django", *command],
            cwd=folder / "sources",
            env=environment,
            check=True,
        )
        return polib.pofile(str(folder / "sources/locale/en/LC_MESSAGES/django.po"))


def update(path: Path, messages: polib.POFile) -> list[polib.POEntry]:
    """Rewrite and compile one catalog. Returns the messages that it still lacks."""
    catalog = polib.pofile(str(path), wrapwidth=0)
    known = {entry.msgid_with_context: entry for entry in catalog}
    catalog[:] = [_carried_over(new, known.get(new.msgid_with_context)) for new in messages]
    catalog.save(newline="\n")
    catalog.save_as_mofile(str(path.with_suffix(".mo")))
    return [entry for entry in catalog if not entry.translated()]


def main() -> int:
    messages, lacking = extract(), 0
    for path in catalog_paths():
        missing = update(path, messages)
        lacking += len(missing)
        print(*missing, sep="\n", end="")
        print(f"{path.relative_to(ROOT)}: {len(missing)} of {len(messages)} to translate")
    return 1 if lacking else 0


def _carried_over(new: polib.POEntry, old: polib.POEntry | None) -> polib.POEntry:
    entry = polib.POEntry(**vars(new))
    if old is not None and old.msgid_plural == new.msgid_plural:
        entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural
        entry.tcomment = old.tcomment
        entry.flags = ["fuzzy", *new.flags] if old.fuzzy else new.flags
    return entry


def _is_listed(path: Path, patterns: list[str]) -> bool:
    name = path.relative_to(ROOT).as_posix()
    return f"!{name}" not in patterns and any(fnmatchcase(name, each) for each in patterns)


def _extends_teacher_layout(path: Path) -> bool:
    if path.suffix != ".html":
        return False
    parent = re.match(r"""\s*{% extends ["'](.+?)["'] %}""", path.read_text(encoding="utf-8"))
    if parent is None:
        return False
    return parent[1] == "teacher.html" or _extends_teacher_layout(ROOT / "templates" / parent[1])


if __name__ == "__main__":
    sys.exit(main())
