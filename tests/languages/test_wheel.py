import os
import subprocess
import sys
import zipfile

from classroom.ui.catalogs import ROOT

SPEAK_SPANISH = """
import django
from django.utils import translation
django.setup()
import classroom, geography
from classroom.ui.wording import gloss_of
from geography.lexicon import load_lexicon

translation.activate("es")
print(classroom.__file__, geography.__file__, translation.gettext("Your turn!"), sep="\\n")
print(next(gloss_of(word) for word in load_lexicon() if word.name == "Toto"))
"""


def test_a_wheel_speaks_spanish(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    unpacked = tmp_path / "unpacked"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(unpacked)
        names = set(wheel.namelist())
    sources = [*ROOT.glob("classroom/locale/**/*.mo"), *ROOT.glob("geography/data/glosses/*/*")]
    assert {path.relative_to(ROOT).as_posix() for path in sources} <= names

    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "classroom.config.settings",
        "PYTHONUTF8": "1",
        "STATESIDE_DATA_DIR": str(tmp_path / "data"),
    }
    said = subprocess.check_output(
        [sys.executable, "-c", SPEAK_SPANISH], cwd=unpacked, env=environment, encoding="utf-8"
    )
    *packages, message, gloss = said.splitlines()
    assert [path.startswith(str(unpacked.resolve())) for path in packages] == [True, True]
    assert message == "¡Tu turno!"
    assert gloss.startswith("El perrito de Dorothy")
