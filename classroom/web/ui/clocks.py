from datetime import datetime

from django.utils import timezone


def ms_until(moment: datetime | None, now: datetime | None = None) -> str | None:
    """For `data-ms-left`: time left and not a time of day, since a laptop's clock may be wrong."""
    if moment is None:
        return None
    return str(max(0, round((moment - (now or timezone.now())).total_seconds() * 1000)))
