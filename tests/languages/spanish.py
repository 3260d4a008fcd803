"""Finds English in markup: any word that neither the Spanish catalog nor a name accounts for."""

import re
from functools import cache
from html.parser import HTMLParser

import polib
from django.utils import dates, translation

from classroom.activities.cards.tables.models import BOT_NAMES
from classroom.people.rosters.models import Enrollment, SchoolClass, Student
from classroom.web.ui.catalogs import LOCALE_DIR
from geography.answers import real_places
from geography.atlas import load_atlas
from geography.glosses import load_glosses
from geography.hooks import load_hooks
from geography.lexicon import load_lexicon
from geography.pictures import CHARACTERS
from geography.shapes import load_card_maps

READ_ATTRIBUTES = {"alt", "aria-description", "aria-label", "hx-confirm", "placeholder", "title"}
# Capitals throughout are codes, and letters that were spelled.
WORD = re.compile(r"[^\W\d_][a-záéíóúüñ]+")
# What a script shows from a data attribute. Keys and lists of keys start in lower case.
SENTENCE = re.compile(r"[¡¿]?[A-Z][a-z]")
BOLD_INITIAL = re.compile(r"<b>([A-Z])</b>(?=[a-z])")
DECIMAL_COMMA = re.compile(r"-?\d+,\d+%?")


class _Reader(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.texts, self.values, self._foreign = [], [], False
        self.feed(BOLD_INITIAL.sub(r"\1", markup))
        self.close()

    def handle_starttag(self, tag, attrs):
        self._foreign = ("lang", "en") in attrs and tag != "html"
        for name, value in attrs:
            self.values.append(value or "")
            if name in READ_ATTRIBUTES or (
                name.startswith("data-") and SENTENCE.match(value or "")
            ):
                self.texts.append(value)

    def handle_endtag(self, tag):
        self._foreign = False

    def handle_data(self, data):
        if not self._foreign:
            self.texts.append(data)


def speak_spanish(*children):
    Student.objects.filter(enrollments__in=children).update(language="es")
    for child in children:
        child.student.refresh_from_db()


def english_in(markup):
    """The passages that hold some, and numbers with a comma that a browser would misread."""
    reader = _Reader(markup)
    known = _vocabulary() | _words(" ".join(_typed_names()))
    passages = {" ".join(text.split()) for text in reader.texts} - _hook_passages()
    found = {text for text in passages if _words(_without_names(text)) - known}
    return found | set(filter(DECIMAL_COMMA.fullmatch, reader.values))


@cache
def _hook_passages():
    """The parts of the Spanish hooks, which keep their English sound words, and the respellings."""
    hooks = load_hooks().values()
    parts = {part.text.strip() for hook in hooks for part in hook.sentences["es"]}
    return parts | {cue.respelling for hook in hooks for cue in (hook.state, hook.capital)}


def _typed_names():
    yield from Enrollment.objects.values_list("display_name", flat=True)
    yield from Student.objects.values_list("first_name", flat=True)
    yield from SchoolClass.objects.values_list("name", flat=True)


def _words(text):
    return {word.lower() for word in WORD.findall(text)}


@cache
def _without_names(text):
    if ":" in text or len(text) > 20:
        for name, gloss in _glosses():
            text = text.replace(f"{name}: {gloss}", "").replace(gloss, "")
    return _proper_names().sub(" ", text)


@cache
def _glosses():
    pairs = [(word.name, load_glosses("es")[word.letters]) for word in load_lexicon()]
    return sorted(pairs, key=lambda pair: -len(pair[1]))


@cache
def _proper_names():
    states = {state.name for state in load_atlas().values()}
    names = {*real_places(), *BOT_NAMES, "Stateside", "State side"}
    for card in load_card_maps().values():
        labels = [label for label in card.surrounded.around if label.name in states]
        names |= {line for label in (card.surrounded.capital, *labels) for line in label.lines}
        names |= set(card.alone.capital.lines)
    # A map breaks a state's name into its words.
    parts = {part for name in states for part in name.split()}
    whole = "|".join(map(re.escape, sorted(names - parts, key=len, reverse=True)))
    one_word = "|".join(states & parts)
    return re.compile(rf"\b(?:{whole}|{one_word})(?!\w)|^(?:{'|'.join(parts)})$")


@cache
def _vocabulary():
    catalog = polib.pofile(str(LOCALE_DIR / "es/LC_MESSAGES/django.po"))
    texts = [text for entry in catalog for text in (entry.msgstr, *entry.msgstr_plural.values())]
    texts += [character.spanish_name for character in CHARACTERS.values()]
    with translation.override("es"):
        for names in (dates.MONTHS, dates.MONTHS_3, dates.WEEKDAYS):
            texts += map(str, names.values())
    texts += [each.spanish_name for each in CHARACTERS.values()]
    hooks = [part for hook in load_hooks().values() for part in hook.parts("es")]
    texts += [part.text for part in hooks if not part.sounds_like]
    plain = re.sub(r"%\(\w+\)[sd]|<[^>]+>", "", " ".join(texts))
    return _words(_proper_names().sub(" ", plain))
