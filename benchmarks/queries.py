"""What prepared queries save: the same requests with them, and with the ORM in their place.

    python -m benchmarks.queries [--rounds 100]

A class of 32 plays State Capitals. Requests go through all of Django but no socket, to a scratch
SQLite database, and no stream is open, so a move draws no boards. The two ways take turns, and
times are the medians of CPU time.
"""

import argparse
import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median
from time import thread_time
from typing import Any

import django

from classroom.web.db import reads, writes

WARM_UP_ROUNDS = 5
use_orm = False


def switchable(prepared: Callable[..., Any], orm: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **kwargs: (orm if use_orm else prepared)(*args, **kwargs)


def switchable_read(prepare: Callable[..., Any], build: Callable[..., Any]) -> Callable[..., Any]:
    return switchable(prepare(build), lambda *args: list(build(*args)))


def orm_upsert(objects: Sequence[Any], unique: tuple[str, ...]) -> None:
    if objects:
        model = type(objects[0])
        fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
        changing = [name for name in fields if name not in unique]
        model.objects.bulk_create(
            objects, update_conflicts=True, unique_fields=unique, update_fields=changing
        )


def make_queries_switchable() -> None:
    """Call this before the apps import these functions."""
    reads.prepared_objects = partial(switchable_read, reads.prepared_objects)
    reads.prepared_rows = partial(switchable_read, reads.prepared_rows)
    writes.insert = switchable(writes.insert, lambda new: new.save(force_insert=True))
    writes.update = switchable(writes.update, lambda row, names: row.save(update_fields=names))
    writes.upsert = switchable(writes.upsert, orm_upsert)


def requests_of_a_round(lesson: Any, teacher: Any) -> Iterator[tuple[str, Callable[[], Any]]]:
    from django.urls import reverse

    from classroom.activities.cards.tables.matches import match_at
    from games.bots.choose import choose_move
    from games.bots.levels import Level
    from games.engine.codec import encode_move
    from tests.classroom.activities.practice.test_practice import reply

    table = lesson.step.tables.filter(finished_at=None).order_by("move_count").first()
    child = lesson.client_at(table.seats.get(index=table.to_act))
    move = {**encode_move(choose_move(match_at(table), Level.EXPERT)), "seen": table.move_count}
    yield "A move", partial(child.post, reverse("tables:move", args=[table.pk]), move)

    answerer, side = lesson.clients[lesson.children[0].pk], reverse("practice:side")
    answerer.get(side)
    yield "A side answer", partial(answerer.post, side, reply())
    yield "The child's page in a game", partial(child.get, reverse("student:home"))
    for name, route in (("console", "console:session"), ("projector", "console:projector")):
        owner = lesson.session if name == "console" else lesson.school_class
        fetch = partial(teacher.get, reverse(route, args=[owner.pk]), HTTP_HX_REQUEST="true")
        yield f"The {name}'s fetch", fetch


def measure(rounds: int) -> None:
    global use_orm
    from tests.factories.lessons import start_lesson

    lesson = start_lesson(32)
    teacher = lesson.teacher
    times: dict[str, dict[bool, list[float]]] = defaultdict(lambda: {False: [], True: []})
    for number in range(2 * (WARM_UP_ROUNDS + rounds)):
        use_orm = bool(number % 2)
        for name, request in requests_of_a_round(lesson, teacher):
            began = thread_time()
            response = request()
            times[name][use_orm].append(1000 * (thread_time() - began))
            assert response.status_code in {200, 204}, (name, response)
    print(f"{'CPU ms':28}{'Prepared':>9}{'ORM':>7}{'Saved':>7}")
    for name, each in times.items():
        prepared, orm = (median(each[way][WARM_UP_ROUNDS:]) for way in (False, True))
        print(f"{name:28}{prepared:9.1f}{orm:7.1f}{1 - prepared / orm:7.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare prepared queries with the ORM.")
    parser.add_argument("--rounds", type=int, default=100, help="requests of each kind, each way")
    args = parser.parse_args()
    if not 1 <= args.rounds <= 100:
        parser.error("use 1 to 100 rounds, so that the games last long enough")
    with tempfile.TemporaryDirectory(prefix="stateside-benchmark-") as folder:
        os.environ |= {"STATESIDE_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ["DJANGO_SETTINGS_MODULE"] = "classroom.config.settings"
        make_queries_switchable()
        django.setup()
        from django.core.management import call_command

        from classroom.server.static import collect

        call_command("migrate", verbosity=0)
        collect()
        measure(args.rounds)


if __name__ == "__main__":
    main()
