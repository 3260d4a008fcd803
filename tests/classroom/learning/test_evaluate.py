import json
from io import StringIO
from math import log

import pytest
from django.core.management import CommandError, call_command

from classroom.learning.recall import logs
from classroom.learning.recall.evaluation import Prediction, predict, score
from classroom.learning.recall.logs import Row
from classroom.learning.recall.parameters import shipped

HEADER = "learner,fact,seconds,kind,correct\n"
LESSON = HEADER + "a,río,0,shown,1\na,río,5,asked,1\nb,río,6,asked,0\na,río,200.5,asked,0\n"
LOG = LESSON + "a,río,86600.5,asked,1\n"


@pytest.fixture
def evaluate(tmp_path):
    def run(content, *flags):
        path, out = tmp_path / "log.csv", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("model", "evaluate", str(path), *flags, stdout=out)
        return json.loads(out.getvalue()) if flags else out.getvalue()

    return run


def test_only_answers_after_a_sighting_are_scored(evaluate):
    result = evaluate(LOG, "--json")
    assert list(result) == ["answers", "log_loss", "auc", "across_days"]
    assert result["answers"] == 3
    assert list(result["across_days"]) == ["answers", "log_loss", "auc"]
    assert (result["across_days"]["answers"], result["across_days"]["auc"]) == (1, None)
    assert f"{result['log_loss']:.4f}" in evaluate(LOG)


def test_what_cannot_be_scored_is_null(evaluate):
    assert evaluate(LESSON, "--json")["across_days"] is None
    assert list(evaluate(HEADER, "--json").values()) == [0, None, None, None]


def test_a_prediction_sees_neither_its_answer_nor_other_learners():
    rows = [Row("a", "x", 0, None), Row("a", "x", 20, True)]
    alone = predict([*rows, Row("a", "x", 50, True)], shipped())
    others = [Row("b", "x", 30, False), Row("b", "x", 40, False)]
    among = predict([*rows, *others, Row("a", "x", 50, False)], shipped())
    assert alone[-1].chance == among[-1].chance


def test_scores_match_a_worked_example():
    pairs = [(0.9, True), (0.5, True), (0.5, False), (0.2, False)]
    result = score([Prediction(chance, correct, False) for chance, correct in pairs])
    assert result == (4, pytest.approx(-log(0.9 * 0.5 * 0.5 * 0.8) / 4), 3.5 / 4)


@pytest.mark.parametrize(
    "content",
    [
        LOG.encode("utf-8-sig"),
        LOG.encode("cp1252"),
        LOG.replace(",", "\t").encode("utf-16"),
        LOG.replace(",", ";").replace("\n", "\r\n"),
        "My log\n\n" + LOG.upper().replace(",", ", ") + ",,,,\n",
        LOG.replace(",1\n", ",TRUE\n").replace(",0\n", ",FALSE\n"),
        LOG.replace("shown,1", "shown,"),
        HEADER + "".join(reversed(LOG.splitlines(keepends=True)[1:])),
    ],
)
def test_other_spellings_of_a_log_score_the_same(evaluate, content):
    assert evaluate(content, "--json") == evaluate(LOG, "--json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (b"PK\3\4\0\0", "not a text file"),
        ("learner,fact,kind,correct\n", "Missing: seconds"),
        (HEADER.strip() + ",fact\n", "names fact twice"),
        (HEADER + "a,x,1,asked\n", "Line 2: it has 4 cells"),
        (HEADER + "a,x,1,5,asked,1\n", "Line 2: it has 6 cells"),
        (HEADER + "a,,1,asked,1\n", "Line 2: fact is empty"),
        (HEADER + "a,x,nan,asked,1\n", "Line 2: seconds must be a number"),
        (HEADER + "a,x,1e999,asked,1\n", "Line 2: seconds must be a number"),
        (HEADER + "a,x,1,told,1\n", "Line 2: kind must be asked or shown, not 'told'"),
        (HEADER + "a,x,1,asked,2\n", "Line 2: correct must be 1 or 0, not '2'"),
        pytest.param(HEADER + "x" * 200_000, "Line 2: it is not valid CSV", id="huge cell"),
    ],
)
def test_a_bad_log_is_refused_with_its_cause(evaluate, content, message):
    with pytest.raises(CommandError, match=message):
        evaluate(content)


def test_a_missing_or_oversized_file_is_refused(evaluate, tmp_path, monkeypatch):
    with pytest.raises(CommandError, match="No such file"):
        call_command("model", "evaluate", str(tmp_path / "absent.csv"))
    monkeypatch.setattr(logs, "MAX_BYTES", 1_000_000)
    with pytest.raises(CommandError, match="limit of 1 MB"):
        evaluate(LOG * 10_000)
