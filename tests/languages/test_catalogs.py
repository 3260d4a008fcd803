"""Each language has every message and gloss. `make messages` lists the messages that it lacks."""

import gettext
import re
import shutil

import polib
import pytest
from django.conf import settings

from classroom.web.ui import catalogs
from geography.glosses import load_glosses
from geography.lexicon import load_lexicon

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
BLANK_OR_TAG = re.compile(r"%%|%\(\w+\)[sd]|%[sd]|\{[^}]*\}|<[^>]+>")


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture
def path(language):
    return catalogs.LOCALE_DIR / language / "LC_MESSAGES" / "django.po"


@pytest.fixture
def catalog(path):
    return polib.pofile(str(path))


def identity(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def translations(entry):
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


@pytest.mark.skipif(not shutil.which("xgettext"), reason="Install GNU gettext.")
def test_every_message_that_a_child_sees_is_translated(catalog):
    wanted = {identity(entry) for entry in catalogs.extract()}
    assert (None, "Your turn!", "") in wanted
    assert wanted - {identity(entry) for entry in catalog.translated_entries()} == set()


def test_a_translation_has_the_blanks_and_tags_of_its_message(catalog):
    for entry in catalog.translated_entries():
        one, many = (sorted(BLANK_OR_TAG.findall(text)) for text in identity(entry)[1:])
        for form, text in enumerate(translations(entry)):
            allowed = [many] if form else [one, many] if entry.msgid_plural else [one]
            assert sorted(BLANK_OR_TAG.findall(text)) in allowed, entry.msgid


def test_no_translation_can_end_the_attribute_that_holds_it(catalog):
    for entry in catalog:
        for text in translations(entry):
            assert not set(BLANK_OR_TAG.sub("", text)) & set("\"'<>%"), entry.msgid


def test_the_compiled_catalog_says_what_its_source_says(path, catalog):
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    entries = catalog.translated_entries()
    assert len(polib.mofile(str(path.with_suffix(".mo")))) == len(entries)
    for entry in entries:
        key = entry.msgid_with_context
        if entry.msgid_plural:
            assert [compiled.ngettext(key, "", count) for count in (1, 2)] == translations(entry)
        else:
            assert compiled.gettext(key) == entry.msgstr


def test_updating_keeps_translations_and_lists_what_is_new(path, tmp_path):
    copy = tmp_path / "django.po"
    shutil.copyfile(path, copy)
    messages = [polib.POEntry(msgid="Your turn!"), polib.POEntry(msgid="A new sentence.")]

    assert [entry.msgid for entry in catalogs.update(copy, messages)] == ["A new sentence."]
    assert [entry.msgid for entry in polib.mofile(str(copy.with_suffix(".mo")))] == ["Your turn!"]


def test_every_word_has_a_gloss_that_fits_where_the_longest_english_one_does(language):
    glosses, words = load_glosses(language), list(load_lexicon())
    room = max(len(word.name + word.gloss) for word in words)

    assert glosses.keys() == {word.letters for word in words}
    assert [word.name for word in words if glosses[word.letters] in ("", word.gloss)] == []
    assert [word.name for word in words if len(word.name + glosses[word.letters]) > room] == []
