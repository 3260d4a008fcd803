import pytest

from geography.answers import SPANISH_NAMES, Match, identify_city, identify_state, real_places
from geography.questions import Kind, Mode, make_question, mark


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("Nueva York", "NY"),
        ("carolina del norte", "NC"),
        ("CAROLINA DEL SUR", "SC"),
        ("Nuevo México", "NM"),
        ("nuevo mexico", "NM"),
        ("Pensilvania", "PA"),
        ("Misuri", "MO"),
        ("Misisipí", "MS"),
        ("Hawái", "HI"),
        ("Oregón", "OR"),
        ("Virginia Occidental", "WV"),
        ("el estado de Washington", "WA"),
    ],
)
def test_a_spanish_name_is_right_even_under_strict_spelling(typed, code):
    question = make_question(Kind.SILHOUETTE, code, Mode.TYPED, "seed")
    assert mark(question, typed, strict_spelling=True).correct


def test_every_spanish_name_names_its_own_place():
    for name, spanish_names in SPANISH_NAMES.items():
        assert name in real_places()
        for typed in spanish_names:
            match = identify_state(typed) or identify_city(typed)
            assert (match.name, match.exact) == (name, True)


def test_a_slip_in_a_spanish_name_is_forgiven():
    assert identify_state("Carolina del Nrote") == Match("North Carolina", False, "NC")
    assert identify_state("Nueba York") == Match("New York", False, "NY")


def test_a_city_may_end_with_its_states_spanish_name():
    assert identify_city("Santa Fe, Nuevo México", "NM") == Match("Santa Fe", True)
    assert identify_city("Salem, Oregón", "OR") == Match("Salem", True)
    assert identify_city("Nueva York", "NY") == Match("New York City", True)


@pytest.mark.parametrize(
    "typed",
    [
        "México",
        "Estado de México",
        "Nuevo León",
        "Transilvania",
        "Virginia Oriental",
        "Virginia del Este",
        "Virginia del Norte",
        "Dakota del Oeste",
        "Carolina del Este",
        "Carolina del",
        "Dakota del",
        "Ciudad de Oklahoma",
    ],
)
def test_another_place_or_half_a_name_is_no_state(typed):
    assert identify_state(typed) is None
