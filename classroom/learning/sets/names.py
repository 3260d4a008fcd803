"""The built-in sets' names, which children see."""

from django.utils.translation import gettext_lazy as _

from classroom.web.ui.regions import REGIONS

BUILT_IN_NAMES = {
    **REGIONS,
    "census-northeast": _("Census Northeast"),
    "census-south": _("Census South"),
    "census-west": _("Census West"),
    "all": _("All 50 states"),
}
