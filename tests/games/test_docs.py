import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "engine.md").read_text(encoding="utf-8")


def test_the_example_plays_a_game():
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert max(names["match"].outcome.scores) >= 1776


def test_every_error_code_is_listed():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "games").rglob("*.py"))
    codes = set(re.findall(r'Error\(\s*"([a-z-]+)"', source))
    assert "water-border" in codes
    assert {code for code in codes if f"`{code}`" not in PAGE} == set()
