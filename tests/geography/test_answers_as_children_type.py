"""Spellings by ear, extra words and a trailing state. All the examples are model-written."""

import random

import pytest

from geography.answers import identify_city, identify_state, normalize
from geography.answers.names import SHORT_NAMES, other_places, pronunciations, real_places
from tests.geography.test_answers import ATLAS, CAPITAL, POSTAL, STATE, Kind, typed, with_a_slip


@pytest.mark.parametrize(
    ("kind", "code", "spellings"),
    [
        (STATE, "GA", "Jorja, Jeorja, Jorgia"),
        (STATE, "UT", "Yootah, Yuta, Utaw"),
        (STATE, "IL", "Ilinoy, Ilanoy"),
        (STATE, "CT", "Conetiket, Kanetikit"),
        (STATE, "MO", "Mizzoory, Mazuri"),
        (STATE, "RI", "Road Island, Rode Iland"),
        (STATE, "TN", "Tenisee, Tenasee, Tenasy"),
        (CAPITAL, "WY", "Shyan, Shyann, Shy Anne, Shianne, Shian"),
        (CAPITAL, "SD", "Peer, Pier, Pee-air"),
        (CAPITAL, "ID", "Boysie, Boyzee, Boycee"),
        (CAPITAL, "IA", "Demoin, Demoyn, Duh Moyne"),
        (CAPITAL, "NC", "Rolly, Rally, Rawley, Raley, Rahlee"),
        (CAPITAL, "AZ", "Feenix, Fenix, Feenicks"),
        (CAPITAL, "FL", "Talahasi, Talahasy"),
        (CAPITAL, "LA", "Baton Rooj, Batten Rooge"),
        (CAPITAL, "AR", "Liddle Rok"),
        (CAPITAL, "MA", "Bawstin"),
        (CAPITAL, "TX", "Ostin, Awsten"),
    ],
)
def test_a_spelling_by_ear_is_a_near_miss(kind, code, spellings):
    for text in spellings.split(", "):
        result = typed(kind, code, text)
        assert (result.correct, result.near_miss) == (True, True), text


def test_each_listed_pronunciation_names_its_place():
    for name, spelling in pronunciations():
        match = identify_state(spelling) or identify_city(spelling)
        assert match, spelling
        assert match.name == name


@pytest.mark.parametrize(
    ("kind", "code", "text"),
    [
        (STATE, "WA", "state of Washington"),
        (STATE, "VA", "its Virginia"),
        (STATE, "OH", "Ohio, USA"),
        (Kind.STATE_OF_CAPITAL, "OH", "Columbus is the capital of Ohio"),
        (CAPITAL, "TX", "it's Austin"),
        (CAPITAL, "TX", "I think the capital of Texas is Austin"),
        (CAPITAL, "TX", "creo que es Austin"),
        (CAPITAL, "IN", "its Indianapolis, IN"),
        (CAPITAL, "MA", "Boston, Massachusets"),
        (CAPITAL, "CA", "Sacramento, Calif."),
        (CAPITAL, "FL", "Tallahassee, Fla."),
        (CAPITAL, "NC", "Raleigh, N. Carolina"),
        (CAPITAL, "WV", "Charleston, W. Va."),
        (CAPITAL, "WA", "Olympia, Washington State"),
        (POSTAL, "LA", "it is LA"),
    ],
)
def test_other_words_around_a_right_answer_change_nothing(kind, code, text):
    assert typed(kind, code, text, strict_spelling=True).correct


@pytest.mark.parametrize(
    ("kind", "code", "text"),
    [
        (CAPITAL, "TX", "Austin or Dallas"),
        (CAPITAL, "TX", "not Austin"),
        (CAPITAL, "TX", "Austin, Ohio"),
        (CAPITAL, "TX", "Austin, LA"),
        (CAPITAL, "TX", "Bawstin"),
        (CAPITAL, "WV", "Charleston, Virginia"),
        (CAPITAL, "NC", "Raleigh, S. Carolina"),
        (CAPITAL, "OH", "Columbia, OH"),
        (CAPITAL, "SC", "Colombia"),
        (CAPITAL, "WI", "Edison"),
        (CAPITAL, "WI", "Edison, WI"),
        (CAPITAL, "ID", "bus"),
        (CAPITAL, "SD", "poor"),
        (STATE, "KS", "Arkansas"),
        (STATE, "KS", "it's Kansas City"),
        (STATE, "WV", "its Virginia"),
        (POSTAL, "MI", "MI or MN"),
    ],
)
def test_a_second_answer_another_place_or_another_word_is_wrong(kind, code, text):
    assert not typed(kind, code, text).correct


def test_a_foreign_name_with_the_state_after_it_is_a_slip():
    assert typed(CAPITAL, "SC", "Colombia, SC").near_miss
    assert typed(CAPITAL, "VT", "Montpellier, Vermont").near_miss


def test_any_spelling_that_names_a_state_may_follow_its_capital():
    dice = random.Random(1)
    for code, state in ATLAS.items():
        for slip in (with_a_slip(normalize(state.name), dice) for _ in range(6)):
            if typed(STATE, code, slip).correct:
                assert typed(CAPITAL, code, f"{state.capital}, {slip}").correct, slip


def test_another_states_capital_is_never_a_near_miss():
    for code, state in ATLAS.items():
        for other in ATLAS.values():
            for text in (other.capital, f"{other.capital}, {code}"):
                assert typed(CAPITAL, code, text).correct == (other is state), text


def test_no_place_in_the_gazetteer_passes_for_another():
    short = (name for names in SHORT_NAMES.values() for name in names)
    ours = set(map(normalize, (*real_places(), *short)))
    for name in other_places() - ours:
        match = identify_city(name)
        assert match is None or match.exact, name
