"""Run `make lock` when one of these fails."""

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.install.versions import PROJECT, ROOT, lowest_versions, pins_of


def versions(lines):
    pairs = (line.split("==") for line in lines)
    return {canonicalize_name(name): Version(version) for name, version in pairs}


@pytest.mark.parametrize(
    "path", [ROOT / "constraints.txt", pins_of("oldest"), pins_of("newest")], ids=lambda p: p.name
)
def test_every_requirement_is_pinned_to_a_version_that_it_allows(path):
    pinned = versions(path.read_text().splitlines())
    for line in (*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["dev"]):
        requirement = Requirement(line)
        assert pinned[canonicalize_name(requirement.name)] in requirement.specifier, line


def test_the_oldest_pins_are_the_lower_bounds():
    pinned = versions(pins_of("oldest").read_text().splitlines())
    assert versions(lowest_versions()).items() <= pinned.items()
