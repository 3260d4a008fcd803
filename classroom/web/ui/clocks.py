from datetime import datetime

from django.utils import timezone


def ms_until(moment: datetime | None, now: datetime | None = None) -> str | None:
    """The value for `data-ms-left`. Pages get a duration because a laptop's clock may be wrong."""
    if moment is None:
        return None
    return str(max(0, round((moment - (now or timezone.now())).total_seconds() * 1000)))
