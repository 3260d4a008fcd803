from django.test import Client
from django.utils import timezone

from classroom.people.signin.cookies import SIGN_IN_COOKIE
from classroom.people.signin.services import SIGN_IN_LIFETIME, sign_in


def teacher_client(teacher):
    client = Client()
    client.force_login(teacher)
    return client


def child_client(enrollment):
    """A child who never leaves: however far a test moves the clock, their page has checked in."""
    client = Client()
    client.cookies[SIGN_IN_COOKIE] = sign_in(enrollment, seen_at=timezone.now() + SIGN_IN_LIFETIME)
    return client
