"""Stateside as a teacher gets it: in an environment of its own, far from the checkout."""

import re

import pytest

from tests.install.environments import NO_CHECKOUT, install, run
from tests.install.lesson import Lesson
from tests.support.server import Server

pytestmark = pytest.mark.install

OUR_WARNING = re.compile(r"site-packages/(classroom|games|geography)/.*Warning.*")
SETTINGS = {
    "STATESIDE_BOT_PACE": 0.05,
    "PYTHONWARNINGS": "default",
    # Like Windows, where text is not UTF-8 unless the code says so. Code that does not say warns.
    "LC_ALL": "C",
    "PYTHONUTF8": 0,
    "PYTHONCOERCECLOCALE": 0,
    "PYTHONWARNDEFAULTENCODING": 1,
}


@pytest.fixture(params=["wheel", "git"])
def stateside(request, tmp_path, monkeypatch):
    if request.param == "wheel":
        requirement = request.getfixturevalue("wheel")
    else:
        requirement = f"git+{request.getfixturevalue('repository').as_uri()}"
    monkeypatch.chdir(tmp_path)
    return install(requirement, tmp_path)


def test_it_runs_a_lesson(stateside):
    with Server(SETTINGS | NO_CHECKOUT, command=(stateside, "serve")) as server:
        Lesson(server).run()
        assert server.stop() == 0
        assert "Traceback" not in server.output, server.output
        assert not OUR_WARNING.search(server.output), server.output

    assert "Toto" in run(stateside, "words")
