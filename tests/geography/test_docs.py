import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "data.md"


def test_the_question_example_prints_what_its_comments_say(capsys):
    example = re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]

    exec(example, {})

    expected = re.findall(r"^print\(.*\)  # (.*)", example, re.MULTILINE)
    assert expected
    assert capsys.readouterr().out.splitlines() == expected
