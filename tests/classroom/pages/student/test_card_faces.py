from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from geography.hooks import load_hooks
from tests.factories.learning import ObservationFactory
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client

pytestmark = pytest.mark.django_db


def recall_maine(child):
    ObservationFactory(student=child.student, fact="capital:ME", choices=0)


def my_cards(child):
    return child_client(child).get(reverse("student:cards")).text


@pytest.mark.parametrize(("days", "is_shown"), [(0, True), (1, False), (60, False)])
def test_a_capital_is_hidden_while_reading_it_could_earn_a_finer_card(time_machine, days, is_shown):
    time_machine.move_to(timezone.now(), tick=False)
    child = EnrollmentFactory()
    recall_maine(child)
    time_machine.shift(timedelta(days=days))
    assert ("Augusta" in my_cards(child)) == is_shown


def test_a_silver_card_follows_the_teachers_hook(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    child, hook = EnrollmentFactory(), load_hooks()["ME"]
    recall_maine(child)
    time_machine.shift(timedelta(days=1))
    recall_maine(child)
    assert f'#{hook.capital.picture}"' in my_cards(child)
    child.school_class.hooks.create(state="ME", sentence="Ours", state_sound=hook.state.sound_alike)
    page = my_cards(child)
    assert f'#{hook.state.picture}"' in page
    assert f'#{hook.capital.picture}"' not in page
