"""What the shipped list promises."""

import csv

from geography.atlas import DATA_DIR, load_atlas
from geography.lexicon import WORDS_VERSION, check_new_word, letters_of, load_lexicon

LEXICON = load_lexicon()
STATES = load_atlas().values()


def beginnings(letters):
    return [letters[:end] for end in range(1, len(letters))]


def test_the_list_is_broad():
    assert len(LEXICON) >= 1000
    assert sum(word.familiar for word in LEXICON) >= 400


def test_no_word_is_listed_twice():
    rows = 0
    for path in (DATA_DIR / "words" / str(WORDS_VERSION)).glob("*.csv"):
        with path.open(encoding="utf-8") as file:
            rows += len(list(csv.DictReader(file)))
    assert rows == len(LEXICON)


def test_every_word_would_pass_as_a_suggestion():
    for word in LEXICON:
        assert check_new_word(word.name) == word.letters


def test_every_word_has_its_own_one_line_gloss():
    for word in LEXICON:
        assert 15 <= len(word.gloss) < 90, word
        assert word.gloss.isprintable(), word
        assert word.gloss.endswith("."), word
    assert len({word.gloss for word in LEXICON}) == len(LEXICON)


def test_every_state_and_capital_is_familiar_and_its_gloss_names_the_other():
    for state in STATES:
        for name, other in [(state.name, state.capital), (state.capital, state.name)]:
            word = LEXICON.get(letters_of(name))
            assert word.familiar
            assert other in word.gloss


def test_no_word_passes_through_an_offensive_string():
    assert not [w.name for w in LEXICON if any(map(LEXICON.is_offensive, beginnings(w.letters)))]


def test_all_states_and_all_but_three_capitals_can_be_built_one_card_at_a_time():
    ended_early = {
        name: start
        for state in STATES
        for name in (state.name, state.capital)
        for start in beginnings(letters_of(name))
        if LEXICON.get(start)
    }
    assert ended_early == {
        "Indianapolis": "INDIANA",
        "Jefferson City": "JEFFERSON",
        "Oklahoma City": "OKLAHOMA",
    }


def test_every_president_is_listed():
    surnames = """Washington Adams Jefferson Madison Monroe Jackson VanBuren Harrison Tyler Polk
        Taylor Fillmore Pierce Buchanan Lincoln Johnson Grant Hayes Garfield Arthur Cleveland
        McKinley Roosevelt Taft Wilson Harding Coolidge Hoover Truman Eisenhower Kennedy Nixon
        Ford Carter Reagan Bush Clinton Obama Trump Biden"""
    assert [name for name in surnames.split() if not LEXICON.get(letters_of(name))] == []


def test_words_that_children_try_first_are_familiar():
    tried = "FLAG BISON TWAIN CORN COWBOY BASEBALL ELVIS JAZZ TACO NASA USA EAGLE PIZZA DIME"
    assert [letters for letters in tried.split() if not LEXICON.get(letters).familiar] == []
