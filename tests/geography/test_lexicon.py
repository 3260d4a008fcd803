import codecs

import pytest

from geography.lexicon import WordError, can_be_spelled, check_new_word, letters_of, load_lexicon

LEXICON = load_lexicon()


def rot13(text):
    """Offensive examples are encoded, as the block list is."""
    return codecs.decode(text, "rot13")


def refusal(text):
    with pytest.raises(WordError) as caught:
        check_new_word(text)
    return caught.value.code


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("New York", "NEWYORK"),
        (" St. Louis!\n", "STLOUIS"),
        ("piñata", "PINATA"),
        ("Hawai\u02bbi", "HAWAII"),
        ("Cœur d'Alene", "COEURDALENE"),
        ("\uff2f\uff28\uff29\uff2f", "OHIO"),
        ("1776", ""),
    ],
)
def test_letters_of_keeps_only_a_to_z(text, letters):
    assert letters_of(text) == letters


def test_get_finds_whole_words_only():
    word = LEXICON.get("NEWYORK")
    assert (word.name, word.familiar, word.category) == ("New York", True, "states")
    assert LEXICON.get("NEWYOR") is None


def test_a_whole_word_counts_as_a_beginning():
    assert LEXICON.begins_word("OHI")
    assert LEXICON.begins_word("OHIO")
    assert not LEXICON.begins_word("OHIOS")


def test_completions_are_strictly_longer():
    assert [word.letters for word in LEXICON.completions("INDIANA")] == ["INDIANAPOLIS"]
    assert not LEXICON.completions("INDIANAPOLIS")
    assert not LEXICON.completions("QQ")


@pytest.mark.parametrize("added", [(), ("Ohm", "Mainer", "Flagpole", "Xenia")])
@pytest.mark.parametrize("prefix", ["", "M", "OH", "MAINE", "FLAG", "X", "ZO"])
def test_completions_agree_with_a_search_of_every_word(prefix, added):
    lexicon = load_lexicon(added=added)
    longer = [w for w in lexicon if w.letters.startswith(prefix) and w.letters != prefix]
    longer.sort(key=lambda word: (not word.familiar, len(word.letters), word.letters))
    assert list(lexicon.completions(prefix)) == longer


def test_a_class_word_joins_only_that_class_list():
    lexicon = load_lexicon(added=("Xenia, Ohio",))
    assert lexicon.get("XENIAOHIO").name == "Xenia, Ohio"
    assert lexicon.begins_word("XEN")
    assert lexicon.begins_word("UTAH")
    assert len(lexicon) == len(LEXICON) + 1
    assert not load_lexicon().begins_word("XEN")


def test_adding_a_listed_repeated_or_empty_word_changes_nothing():
    lexicon = load_lexicon(added=("ohio", "?", "Xenia", "XENIA"))
    assert lexicon.get("OHIO") == LEXICON.get("OHIO")
    assert len(list(lexicon)) == len(LEXICON) + 1


@pytest.mark.parametrize(("word", "blocked_length"), [("Assateague", 3), ("Titanic", 3)])
def test_a_fair_word_may_have_an_offensive_beginning(word, blocked_length):
    lexicon = load_lexicon(added=(word,))
    letters = check_new_word(word)
    assert lexicon.is_offensive(letters[:blocked_length])
    assert not lexicon.is_offensive(letters)


@pytest.mark.parametrize(
    ("letters", "possible"),
    [
        ("OHIO", True),
        ("EQXYZE", True),
        ("EQXYZEE", False),
        ("G" * 7, True),  # Georgia and the six wilds
        ("G" * 8, False),
        ("GGEEEEEE", False),
        ("B" * 10, True),  # four capitals and the six wilds
        ("B" * 11, False),
        ("", False),
        ("ohio", False),
    ],
)
def test_the_deck_spells_with_each_card_once_and_six_wilds(letters, possible):
    assert can_be_spelled(letters) is possible


@pytest.mark.parametrize(
    ("text", "letters"),
    [("  san josé ", "SANJOSE"), ("O\u02bbahu", "OAHU"), ("Mt. St. Helens", "MTSTHELENS")],
)
def test_a_suggestion_becomes_its_letters(text, letters):
    assert check_new_word(text) == letters


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "too-short"),
        ("D.C.", "too-short"),
        ("Massachusetts Bay Colonists", "too-long"),
        pytest.param("." * 1_000_000, "too-long", id="huge"),
        ("Eezy Queezy", "unspellable"),
        ("Apollo 11", "unspellable"),
        ("Аляска", "unspellable"),
    ],
)
def test_a_bad_suggestion_is_refused_with_its_cause(text, code):
    assert refusal(text) == code


def test_three_and_twenty_four_letters_are_allowed():
    assert check_new_word("Ohm") == "OHM"
    assert len(check_new_word("Massachusetts Bay Colonist")) == 24


@pytest.mark.parametrize(
    "encoded",
    ["nff", "N.F.F.", "qvpx", "ovt nff", "ohyyfuvggre", "s h p x lbh", "fuíg", "Znvar pbba fuvg"],
)
def test_an_offensive_suggestion_is_refused(encoded):
    assert refusal(rot13(encoded)) == "offensive"


@pytest.mark.parametrize(
    "text",
    [
        "Moby Dick",
        "Emily Dickinson",
        "Maine Coon",
        "Hells Canyon",
        "Washita River",
        "Dallas Lutheran",
        "Aspen Island",
        "Sussex",
        "peacock",
        "grapes",
        "shiitake",
        "Ashkenazi",
    ],
)
def test_a_fair_suggestion_is_not_mistaken_for_an_offensive_one(text):
    assert check_new_word(text) == letters_of(text)
