from django.utils.translation import gettext_lazy as _

REGIONS = {
    "Northeast": _("Northeast"),
    "Midwest": _("Midwest"),
    "South": _("South"),
    "West": _("West"),
}
"""The title of each of the atlas's regions, from east to west."""
