import sys

import pytest

from classroom.web.ui.catalogs import ROOT
from tests.install.environments import run


@pytest.fixture(scope="package")
def repository(tmp_path_factory):
    """A git repository of the checkout as it is now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    run("git", "init", "--bare", folder)
    git = ("git", "--git-dir", folder, "--work-tree", ROOT)
    someone = ("-c", "user.name=Tests", "-c", "user.email=tests@example.invalid")
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, *someone, "commit", "--no-gpg-sign", "--no-verify", "--message", "All", cwd=ROOT)
    return folder


@pytest.fixture(scope="package")
def source_files(repository):
    listing = run("git", "ls-tree", "-r", "-z", "--name-only", "HEAD", cwd=repository)
    return set(listing.split("\0")) - {""}


@pytest.fixture(scope="package")
def sdist(repository, tmp_path_factory):
    """Built in a clone that has been worked in."""
    clone = tmp_path_factory.mktemp("clone")
    run("git", "clone", repository, clone)
    for stray in ("october.zip", "deploy/.env", "games/__pycache__/x.pyc", "benchmarks/out/x.json"):
        (clone / stray).parent.mkdir(exist_ok=True)
        (clone / stray).write_text("private")
    return _build("sdist", clone)


@pytest.fixture(scope="package")
def wheel(sdist, tmp_path_factory):
    """Built from the sdist."""
    folder = tmp_path_factory.mktemp("unpacked")
    run("tar", "--extract", "--strip-components=1", "--file", sdist, cwd=folder)
    return _build("wheel", folder)


def _build(target, folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", target, cwd=folder)
    (built,) = (folder / "dist").iterdir()
    return built
