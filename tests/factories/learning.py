import factory
from django.utils import timezone

from classroom.learning.models import Observation
from classroom.learning.services import record


class ObservationFactory(factory.Factory):
    """A right, typed answer; give it a `student`. `create` records it and `build` does not."""

    class Meta:
        model = Observation

    source = Observation.Source.PRACTICE
    fact = "capital:OH"
    correct = True
    observed_at = factory.LazyFunction(lambda: timezone.now())

    @classmethod
    def _create(cls, model_class, **fields):
        return record([model_class(**fields)])[0]
