"""The manual against the code, and against itself."""

import re

import pytest

from classroom.web.ui.catalogs import ROOT
from tests.compatibility.promises import public_names

PAGES = [ROOT / name for name in ("README.md", "NOTICES.md", "CHANGELOG.md")]
PAGES += sorted((ROOT / "docs").glob("*.md"))
READ_FROM_THE_ENVIRONMENT = re.compile(r'(?:environment\.\w+|\btext)\(\s*"([A-Z_]+)"')


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def links_in(page):
    return re.findall(r"\]\((?!https?:)(.*?)\)", prose_of(page))


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def configuration_rows(heading):
    section = prose_of(ROOT / "docs/configuration.md").split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip(" `") for cell in row] for row in rows[2:]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in links_in(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(target), link


def test_the_readme_lists_every_page():
    assert {page.relative_to(ROOT).as_posix() for page in PAGES[1:]} <= set(links_in(PAGES[0]))


def test_every_variable_is_described_once():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "classroom").rglob("*.py"))

    described = [name for name, *_ in configuration_rows("Variables")]

    assert sorted(described) == sorted(set(READ_FROM_THE_ENVIRONMENT.findall(source)))


def test_every_command_and_flag_is_described_once():
    real = [name.removeprefix("command ") for name in public_names() if name.startswith("command ")]
    only_with_an_action = {name.split()[0] for name in real if re.match(r"\w+ \w", name)}

    described = []
    for usage, flag, _ in configuration_rows("Commands"):
        if usage:
            command = re.sub(r" [A-Z]+", "", usage)
        described.append(f"{command} {flag.split()[0]}" if flag else command)

    assert sorted(described) == sorted({*real, "migrate"} - only_with_an_action)


def test_every_make_target_is_described():
    targets = re.findall(r"^([a-z][a-z-]*):", (ROOT / "Makefile").read_text("utf-8"), re.M)
    manual = "".join(page.read_text("utf-8") for page in PAGES)

    assert "test" in targets
    assert [name for name in targets if not re.search(rf"make {name}(?![\w-])", manual)] == []
