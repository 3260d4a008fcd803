"""Runs the installed lesson and a part of the suite on the oldest or the newest that we support.

python -m tests.install.versions oldest|newest [pytest's arguments]
python -m tests.install.versions lock

The versions are pinned in oldest.txt and newest.txt, which `lock` rewrites.
"""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from uv import find_uv_bin

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
ENDS = {"oldest": 0, "newest": -1}
# The tests that lean most on a dependency or on Python itself, and need no browser.
CHOSEN = [
    "tests/install/test_installed.py::test_it_runs_a_lesson[wheel]",
    "tests/access/test_every_url.py",
    "tests/access/test_limits.py",
    "tests/classroom/people/accounts",
    "tests/classroom/operations/backups/test_commands.py",
    "tests/classroom/operations/backups/test_recovery.py",
    "tests/classroom/server/test_logs.py",
    "tests/classroom/server/test_other_systems.py",
    "tests/classroom/server/test_pools.py",
    "tests/classroom/server/test_protocol.py",
    "tests/classroom/server/test_requests.py",
    "tests/classroom/server/test_schedule.py",
    "tests/classroom/server/test_serve.py",
    "tests/classroom/server/test_static.py",
    "tests/classroom/server/test_worker.py",
    "tests/classroom/web/db",
    "tests/classroom/web/repeats/test_repeats.py",
    "tests/classroom/web/ui/test_jinja.py",
    "tests/classroom/web/ui/test_messages.py",
    "tests/classroom/activities/quizzes/gradebooks",
    "tests/classroom/pages/reports/test_exports.py",
    "tests/classroom/people/rosters/test_samples.py",
    "tests/classroom/activities/cards/tables/test_moves.py",
    "tests/compatibility",
    "tests/games/golden",
    "tests/geography/test_answers.py",
]


def claimed(kind):
    """The versions that the classifiers name, oldest first."""
    lines = [line for line in PROJECT["classifiers"] if f"{kind} :: " in line]
    return [line.rpartition(" ")[2] for line in lines]


def find_python(version, folder):
    """From PATH, or else from conda-forge."""
    name = f"python{version}"
    found = shutil.which(name)
    # A version manager may put a name on PATH that does not run.
    if (
        found
        and subprocess.run([found, "-c", "import ensurepip"], capture_output=True).returncode == 0
    ):
        return found
    if not shutil.which("micromamba"):
        sys.exit(f"This needs {name} on PATH, or micromamba to fetch it.")
    create = ("micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge")
    subprocess.run([*create, "--prefix", folder, f"python={version}"], check=True)
    return folder / "bin" / name


def lowest_versions():
    """Each dependency at its lower bound."""
    for requirement in map(Requirement, PROJECT["dependencies"]):
        bounds = [each.version for each in requirement.specifier if each.operator == ">="]
        if not bounds:
            sys.exit(f"Give {requirement.name} a lower bound in pyproject.toml.")
        yield f"{requirement.name}=={bounds[0]}"


def uv(*arguments):
    subprocess.run([find_uv_bin(), "--quiet", *arguments], cwd=ROOT, check=True)


def python_and_django(end):
    return claimed("Python")[ENDS[end]], claimed("Django")[ENDS[end]]


def pins_of(end):
    return Path(__file__).with_name(f"{end}.txt")


def lock(end, folder):
    python, django = python_and_django(end)
    wanted, bounds = folder / "wanted.txt", [f"django=={django}.*"]
    pins_of(end).unlink(missing_ok=True)
    if end == "oldest":
        bounds += lowest_versions()
        # uv keeps those of these that fit, so that only the bounds differ from an ordinary run.
        shutil.copy(ROOT / "constraints.txt", pins_of(end))
    wanted.write_text("\n".join(bounds))
    sources = ("pyproject.toml", "--extra", "dev", "--constraint", wanted)
    # The header and the notes would name this computer's folders.
    output = ("--output-file", pins_of(end), "--no-header", "--no-annotate")
    uv("pip", "compile", "--python-version", python, *sources, *output)


def make_environment(end, folder):
    version, _django = python_and_django(end)
    python = folder / "venv/bin/python"
    uv("venv", "--python", find_python(version, folder / "python"), folder / "venv")
    uv("pip", "install", "--python", python, "--requirement", pins_of(end), "--editable", ".")
    return python


def main(task="", *arguments):
    if task not in {*ENDS, "lock"}:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="stateside-versions-") as folder:
        if task == "lock":
            for end in ENDS:
                lock(end, Path(folder))
            return 0
        python = make_environment(task, Path(folder))
        pytest = [python, "-m", "pytest", "-m", "not scaled", *CHOSEN, *arguments]
        return subprocess.run(pytest, cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
