import threading
import time
from collections import Counter

from celery import shared_task, signals
from django.db import connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver

finished = Counter()
connections = Counter()
lateness = []
gate = threading.Event()
waiting = []


def wait_at_gate():
    waiting.append(threading.current_thread().name)
    gate.wait(60)


@shared_task
def query(due):
    connection.ensure_connection()
    lateness.append(time.time() - due)


@shared_task
def hang():
    wait_at_gate()


@shared_task
def fail():
    raise RuntimeError("a task went wrong")


@shared_task
def leak(text):
    try:
        int(text)
    except ValueError as error:
        error.add_note(text)
        raise LookupError(text) from error


@signals.task_success.connect
def count_task(sender, **kwargs):
    finished[sender.name] += 1


@receiver(connection_created)
def count_connection(**kwargs):
    connections[threading.get_ident()] += 1
