"""A new virtual environment, into which pip installs Stateside as it would for a teacher."""

import subprocess
import sys
from importlib.metadata import distributions

from tests.support.server import clean_environment

# With it set, Python could import from the checkout what an installation lacks.
NO_CHECKOUT = {"PYTHONPATH": ""}


def run(*command, cwd=None):
    environment = clean_environment(**NO_CHECKOUT)
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, folder):
    """Returns the `stateside` command. Its Python and dependencies are those of this process."""
    venv, pins = folder / "venv", folder / "pins.txt"
    here = {each.name: each.version for each in distributions() if each.name != "stateside"}
    pins.write_text("".join(f"{name}=={version}\n" for name, version in here.items()))
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--no-compile", "--constraint", pins, requirement, cwd=folder)
    return venv / "bin/stateside"
