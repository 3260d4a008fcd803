import random
import string

import pytest

from geography.answers import identify_state, normalize, real_places
from geography.atlas import load_atlas
from geography.questions import Kind, Mode, make_question, mark

ATLAS = load_atlas()
CAPITAL, STATE, POSTAL = Kind.CAPITAL, Kind.SILHOUETTE, Kind.POSTAL


def typed(kind, code, text, **options):
    return mark(make_question(kind, code, Mode.TYPED, "seed"), text, **options)


@pytest.mark.parametrize(
    ("kind", "code", "text"),
    [
        (CAPITAL, "MN", "St. Paul"),
        (CAPITAL, "MN", "saint paul"),
        (CAPITAL, "MN", "STPAUL"),
        (CAPITAL, "NM", " Santa  Fé! "),
        (CAPITAL, "IA", "des-moines"),
        (CAPITAL, "OR", "Salem, Oregon"),
        (CAPITAL, "NY", "albany ny"),
        (CAPITAL, "OK", "Oklahoma City, Oklahoma"),
        (STATE, "HI", "Hawai\u02bbi"),
        (STATE, "HI", "Hawai'i"),
        (STATE, "ND", "N. Dakota"),
        (POSTAL, "OH", "o.h."),
    ],
)
def test_case_spacing_accents_and_punctuation_do_not_matter(kind, code, text):
    result = typed(kind, code, text, strict_spelling=True)
    assert (result.correct, result.near_miss) == (True, False)


@pytest.mark.parametrize(
    ("kind", "code", "text"),
    [
        (CAPITAL, "CA", "Sacremento"),
        (CAPITAL, "UT", "salt lake"),
        (CAPITAL, "AZ", "Pheonix"),
        (CAPITAL, "FL", "Talahasee"),
        (CAPITAL, "MN", "St Pual"),
        (CAPITAL, "NV", "Carson"),
        (CAPITAL, "AK", "Juno"),
        (CAPITAL, "ND", "Bismark, ND"),
        (STATE, "MA", "Masachusets"),
        (STATE, "AR", "Arkansaw"),
        (STATE, "ND", "Noth Dakoda"),
        (STATE, "OH", "Ohoi"),
    ],
)
def test_a_near_miss_is_known_but_fails_strict_spelling(kind, code, text):
    result, strict = typed(kind, code, text), typed(kind, code, text, strict_spelling=True)
    assert (result.correct, result.near_miss) == (True, True)
    assert (strict.correct, strict.near_miss) == (False, True)
    assert strict.evidence[0].correct


@pytest.mark.parametrize(
    ("kind", "code", "text", "taken_for"),
    [
        (CAPITAL, "OH", "Columbia", "Columbia"),
        (CAPITAL, "WV", "Charlotte", "Charlotte"),
        (CAPITAL, "GA", "Augusta", "Augusta"),
        (CAPITAL, "TX", "Agusta", "Augusta"),
        (CAPITAL, "MS", "Carson", "Carson City"),
        (CAPITAL, "MS", "Jacksonville", "Jacksonville"),
        (CAPITAL, "IL", "chicgo", "Chicago"),
        (CAPITAL, "NY", "New York", "New York City"),
        (CAPITAL, "OK", "Oklahoma", ""),
        (CAPITAL, "NY", "Albania", ""),
        (CAPITAL, "OH", "Columbus, Georgia", ""),
        (CAPITAL, "OH", "my friend Sam", ""),
        (STATE, "AR", "Kansas", "KS"),
        (STATE, "VA", "West Virginia", "WV"),
        (STATE, "WV", "East Virginia", ""),
        (STATE, "SD", "North Dakota", "ND"),
        (STATE, "IN", "India", ""),
        (STATE, "OH", "OH", ""),
        (POSTAL, "MI", "MN", "MN"),
        (POSTAL, "MI", "MIC", ""),
        (POSTAL, "OH", "Ohio", ""),
    ],
)
def test_another_place_never_counts_and_free_text_is_not_kept(kind, code, text, taken_for):
    result = typed(kind, code, text)
    assert (result.correct, result.near_miss) == (False, False)
    assert result.evidence[0].answer == taken_for


@pytest.mark.parametrize(
    ("kind", "codes", "text"),
    [
        (CAPITAL, "OH SC", "Columbis"),
        (STATE, "ND SD", "Nouth Dakota"),
        (STATE, "ND SD", "Dakota"),
        (STATE, "NC SC", "Carolina"),
        (STATE, "AR KS", "Akansas"),
    ],
)
def test_a_guess_between_two_places_counts_for_neither(kind, codes, text):
    assert not any(typed(kind, code, text).correct for code in codes.split())


@pytest.mark.parametrize(("kind", "field"), [(CAPITAL, "capital"), (STATE, "name")])
def test_every_place_is_right_only_for_itself(kind, field):
    for code, state in ATLAS.items():
        question = make_question(kind, code, Mode.TYPED, "seed")
        accepted = [place for place in real_places() if mark(question, place).correct]
        assert accepted == [getattr(state, field)]


def with_a_slip(word, dice):
    at, letter = dice.randrange(len(word) - 1), dice.choice(string.ascii_lowercase)
    start, one, two, end = word[:at], word[at], word[at + 1], word[at + 2 :]
    return start + dice.choice([two, letter + two, one + letter + two, two + one]) + end


@pytest.mark.parametrize(("kind", "field"), [(CAPITAL, "capital"), (STATE, "name")])
def test_one_slip_is_nearly_always_forgiven_and_never_names_another_answer(kind, field):
    dice, forgiven = random.Random(1), []
    for code, state in ATLAS.items():
        for _ in range(20):
            result = typed(kind, code, with_a_slip(normalize(getattr(state, field)), dice))
            assert result.correct or not result.given, (code, result.given)
            forgiven.append(result.correct)
    assert sum(forgiven) / len(forgiven) > 0.97


@pytest.mark.parametrize("text", ["", "?!", "🙂", "x" * 100_000, "Columbus" + "." * 100])
def test_nothing_and_too_much_are_wrong(text):
    assert not typed(CAPITAL, "OH", text).correct


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("w virgina", "WV"),
        ("wvirgina", "WV"),
        ("N. Dakoda", "ND"),
        ("s carolena", "SC"),
        ("Washington State", "WA"),
        ("new york state", "NY"),
        ("Transylvania", None),
        ("state", None),
    ],
)
def test_initials_and_the_word_state(typed, code):
    match = identify_state(typed)
    assert (match and match.state) == code
