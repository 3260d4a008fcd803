"""The five regions that classes study. Pages place a state in these, not in the Census's four."""

from django.utils.translation import gettext_lazy as _

from geography.sets import built_in_sets

REGIONS = {
    "northeast": _("Northeast"),
    "southeast": _("Southeast"),
    "midwest": _("Midwest"),
    "southwest": _("Southwest"),
    "west": _("West"),
}


def region_of(code: str) -> str:
    """The key in `REGIONS` of this state's region."""
    return next(key for key in REGIONS if code in built_in_sets()[key].states)
