import pytest
from django.urls import reverse

from classroom.server.pools import LONG_JOB_PATHS, PLAY_PATHS


@pytest.mark.parametrize(
    ("route", "arguments", "is_long"),
    [
        ("reports:class-export", [1, "csv"], True),
        ("reports:child-export", [1, 1, "xlsx"], True),
        ("reports:session-export", [1, "csv"], True),
        ("reports:quiz-export", [1, "csv"], True),
        ("demo:add", [], True),
        ("reports:class", [1], False),
        ("tables:move", [1], False),
    ],
)
def test_long_jobs_keep_off_the_threads_that_serve_moves(route, arguments, is_long):
    assert bool(LONG_JOB_PATHS.match(reverse(route, args=arguments))) == is_long


def test_moves_and_side_answers_wait_behind_no_page():
    assert PLAY_PATHS.match(reverse("tables:move", args=[12]))
    assert PLAY_PATHS.match(reverse("practice:side"))
    assert PLAY_PATHS.match(reverse("class_sessions:check-in"))
    assert not PLAY_PATHS.match(reverse("tables:stream", args=[12]))
