"""The tests' own tools can supply a package that a district's installation would lack."""

import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PYPROJECT = Path(__file__).resolve().parents[2] / "pyproject.toml"
SCRIPT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
import celery.apps.beat, celery.apps.worker, kombu.transport.redis
import psycopg, psycopg_pool, redis.asyncio
"""


def installed_by(lines, extras=()):
    for needed in map(Requirement, lines):
        if not needed.marker or any(needed.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield canonicalize_name(needed.name)
            yield from installed_by(requires(needed.name) or (), needed.extras)


def test_the_postgresql_extra_brings_all_that_the_broker_and_the_driver_import():
    project = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"]
    declared = project["dependencies"] + project["optional-dependencies"]["postgresql"]
    installed = set(installed_by(declared))
    absent = [
        module
        for module, owners in packages_distributions().items()
        if installed.isdisjoint(map(canonicalize_name, owners))
    ]

    done = subprocess.run([sys.executable, "-c", SCRIPT, *absent], capture_output=True, text=True)

    assert "pytest" in absent
    assert done.returncode == 0, done.stderr
