from django.db import models
from django.utils.translation import gettext_lazy as _


class Level(models.TextChoices):
    """How well a child, or a class, knows a state."""

    KNOWN = "known", _("Known")
    LEARNING = "learning", _("Still learning")
    WEAK = "weak", _("Needs work")
    THIN = "thin", _("Too little evidence")
    UNSEEN = "unseen", _("Not asked yet")

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]


_SYMBOLS = dict(zip(Level, ("✓", "~", "✗", "?", ""), strict=True))
