import pytest
from django.urls import reverse

from classroom.config.pools import LONG_JOB_PATHS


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
