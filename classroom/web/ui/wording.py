"""Names and lists in the reader's language."""

from collections.abc import Sequence

from django.conf import settings
from django.utils.text import capfirst, get_text_list
from django.utils.translation import get_language, gettext_lazy, pgettext, pgettext_lazy
from django.utils.translation import gettext as _

from geography.glosses import load_glosses
from geography.lexicon import Word

SURROUNDINGS = {
    "Arctic Ocean": gettext_lazy("Arctic Ocean"),
    "Atlantic Ocean": gettext_lazy("Atlantic Ocean"),
    "Canada": gettext_lazy("Canada"),
    "Gulf of Mexico": gettext_lazy("Gulf of Mexico"),
    "Lake Erie": gettext_lazy("Lake Erie"),
    "Lake Huron": gettext_lazy("Lake Huron"),
    "Lake Michigan": gettext_lazy("Lake Michigan"),
    "Lake Ontario": gettext_lazy("Lake Ontario"),
    "Lake Superior": gettext_lazy("Lake Superior"),
    "Mexico": gettext_lazy("Mexico"),
    "Pacific Ocean": gettext_lazy("Pacific Ocean"),
}
# Shorter translations, for where the full name does not fit on a card.
CARD_LABELS = {"Atlantic Ocean": pgettext_lazy("on a card", "Atlantic Ocean")}


def place_name(name: str) -> str:
    """Waters and countries are translated. States and cities keep their US names."""
    return str(SURROUNDINGS.get(name, name))


def place_lines(name: str, lines: tuple[str, ...]) -> tuple[str, ...]:
    """A map label's lines, translated. A name in two lines still breaks before its last word."""
    translated = str(CARD_LABELS.get(name) or place_name(name))
    if translated == name:
        return lines
    return tuple(capfirst(translated).rsplit(" ", len(lines) - 1))


def gloss_of(word: Word) -> str:
    """The word's definition in the reader's language. Empty for a word that the class added."""
    return word.gloss and load_glosses(get_language()).get(word.letters, word.gloss)


def listed(names: Sequence[str]) -> str:
    """As in "Iowa, Ohio and Utah"."""
    if names and names[-1].startswith(("Il", "In")):
        return get_text_list(list(names), pgettext("before Illinois or Indiana", "and"))
    return get_text_list(list(names), _("and"))


def own_name_as_subject(name: str) -> str:
    """What a child reads before "took the pile!", a line that is worded once for every reader.

    Only English has one verb for "you" and for someone else, so other languages use the name.
    """
    if get_language() == settings.LANGUAGE_CODE:
        return _("You")
    return _("%(name)s (you)") % {"name": name}
