from django.test import Client
from django.utils import timezone

from classroom.activities.cards.guides.models import SeenGuide
from classroom.people.signin.cookies import SIGN_IN_COOKIE
from classroom.people.signin.services import SIGN_IN_LIFETIME, sign_in
from games.registry import GAMES


def teacher_client(teacher):
    client = Client()
    client.force_login(teacher)
    return client


def child_client(enrollment, is_new=False):
    """A child who never leaves: however far a test moves the clock, their page has checked in.

    Unless the child is new, no game opens with its guided hand.
    """
    if not is_new:
        seen = (SeenGuide(student_id=enrollment.student_id, game=game) for game in GAMES)
        SeenGuide.objects.bulk_create(seen, ignore_conflicts=True)
    client = Client()
    client.cookies[SIGN_IN_COOKIE] = sign_in(enrollment, seen_at=timezone.now() + SIGN_IN_LIFETIME)
    return client
