import pytest

from geography.facts import Skill, border_fact, capital_fact, parse_fact


def test_facts_keep_their_stored_names():
    assert capital_fact("OH") == "capital:OH"
    assert border_fact("CO", "UT") == border_fact("UT", "CO") == "border:CO-UT"


def test_a_fact_parses_to_its_skill_and_states():
    assert parse_fact("capital:OH") == (Skill.CAPITAL, ("OH",))
    assert parse_fact("border:CO-UT") == (Skill.BORDER, ("CO", "UT"))


def test_an_unknown_skill_is_refused():
    with pytest.raises(ValueError, match="flag"):
        parse_fact("flag:OH")
