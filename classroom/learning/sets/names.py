"""The built-in sets' names, which children see."""

from django.utils.translation import gettext_lazy as _

BUILT_IN_NAMES = {
    "northeast": _("Northeast"),
    "southeast": _("Southeast"),
    "midwest": _("Midwest"),
    "southwest": _("Southwest"),
    "west": _("West"),
    "census-northeast": _("Census Northeast"),
    "census-south": _("Census South"),
    "census-west": _("Census West"),
    "all": _("All 50 states"),
}
