import re

import pytest
from django.http import QueryDict
from django.template import Context, Template

from classroom.learning.questions.figures import spot_of
from classroom.learning.questions.observations import observations_for
from classroom.learning.questions.responses import BadResponse, read_response
from classroom.learning.questions.wording import explanation_of, kind_title
from classroom.learning.wording import confusion_of, skill_title, truth_of
from classroom.people.rosters.models import Student
from geography.atlas import load_atlas
from geography.facts import Skill, facts_about
from geography.questions import Kind, Mode, make_question, mark

ATLAS = load_atlas()
FORM = Template('{% load questions %}{% question_form question "/answer/" %}')
FEEDBACK = Template("{% load questions %}{% answer_feedback question mark %}")


def form(kind, code, mode):
    return FORM.render(Context({"question": make_question(kind, code, mode, 1), "csrf_token": "x"}))


@pytest.mark.parametrize("kind", [Kind.SILHOUETTE, Kind.LOCATION, Kind.STATE_OF_CAPITAL])
def test_a_picture_does_not_name_its_state(kind):
    for code, state in ATLAS.items():
        markup = form(kind, code, Mode.TYPED)
        for look_alike in ("West Virginia", "Oklahoma City"):
            markup = markup if state.name == look_alike else markup.replace(look_alike, "")
        assert not re.search(rf"\b({code}|{state.name})\b", markup), code


def test_the_map_is_drawn_the_same_whatever_is_asked_and_holds_no_codes():
    ohio, utah = (form(Kind.LOCATION, code, Mode.MAP).split("</h2>")[1] for code in ("OH", "UT"))
    assert re.sub('aria-label=".*?"', "", ohio) == re.sub('aria-label=".*?"', "", utah)
    assert "Ohio" not in ohio
    assert not re.search(rf"\b({'|'.join(ATLAS)})\b", ohio)


@pytest.mark.parametrize(("kind", "mode"), [(kind, mode) for kind in Kind for mode in kind.modes])
def test_every_form_of_question_explains_a_pass(kind, mode):
    for code in ("OH", "AK"):
        question = make_question(kind, code, mode, 1)
        result = mark(question, read_response(question, QueryDict("pass=1")))
        markup = FEEDBACK.render(Context({"question": question, "mark": result}))
        assert ATLAS[code].name in " ".join(explanation_of(question, result))
        assert ("feedback__shape" if question.kind is Kind.SILHOUETTE else "fact-map") in markup
    assert kind_title(kind)


def test_a_near_miss_shows_the_spelling():
    question = make_question(Kind.CAPITAL, "CA", Mode.TYPED, 1)
    markup = FEEDBACK.render(Context({"question": question, "mark": mark(question, "Sacremento")}))
    assert "It is spelled <strong>Sacramento</strong>" in markup


def test_a_spot_on_the_map_is_read_as_its_state():
    question = make_question(Kind.LOCATION, "OH", Mode.MAP, 1)
    assert read_response(question, QueryDict(f"answer={spot_of('IN').number}")) == ("IN",)


@pytest.mark.parametrize(
    ("mode", "posted", "message"),
    [
        (Mode.TYPED, "answer=+", "Give an answer"),
        (Mode.TYPED, "answer=" + "x" * 61, "60 letters"),
        (Mode.CHOICE, "answer=OH&answer=IN", "just one"),
        (Mode.CHOICE, "answer=HI", "not one of the choices"),
        (Mode.MAP, "answer=OH", "not one of the choices"),
        (Mode.MAP, "answer=51", "not one of the choices"),
    ],
)
def test_what_the_form_could_not_send_is_refused(mode, posted, message):
    with pytest.raises(BadResponse, match=message):
        read_response(make_question(Kind.LOCATION, "OH", mode, 1), QueryDict(posted))


@pytest.mark.parametrize(
    ("kind", "mode", "response", "choices", "belief"),
    [
        (Kind.CAPITAL, Mode.CHOICE, "Chicago", 4, "Chicago is the capital of Illinois"),
        (Kind.CAPITAL, Mode.TYPED, "chicgo", 0, "Chicago is the capital of Illinois"),
        (Kind.CAPITAL, Mode.TYPED, "no idea", 0, ""),
        (Kind.STATE_OF_CAPITAL, Mode.MAP, "MO", 50, "Springfield is the capital of Missouri"),
        (Kind.LOCATION, Mode.MAP, "IN", 50, "Illinois is where Indiana is"),
        (Kind.SILHOUETTE, Mode.TYPED, "indiana", 0, "the shape of Illinois is Indiana"),
        (Kind.POSTAL, Mode.TYPED, "in", 0, "IN is the abbreviation of Illinois"),
        (Kind.LARGER, Mode.CHOICE, "IL", 2, "Illinois is larger than Texas"),
        (Kind.MORE_PEOPLE, Mode.CHOICE, "IL", 2, "Illinois has more people than Texas"),
        (Kind.JOINED_FIRST, Mode.CHOICE, "TX", 2, "Texas joined before Illinois"),
    ],
)
def test_a_wrong_answer_becomes_a_belief(kind, mode, response, choices, belief):
    question = make_question(kind, "IL", mode, 1, confused=["TX"])
    (row,) = observations_for(Student(), question, mark(question, response), "quiz", None)
    assert (row.correct, row.choices) == (False, choices)
    assert confusion_of(row.fact, row.answer) == belief


def test_a_border_mistake_is_the_opposite_of_the_truth():
    assert confusion_of("border:IA-OH", "") == "Iowa touches Ohio"
    assert confusion_of("border:IN-OH", "") == "Indiana doesn’t touch Ohio"


@pytest.mark.parametrize("skill", Skill)
def test_every_fact_has_its_own_sentence(skill):
    facts = facts_about(skill, ATLAS)
    assert len({truth_of(fact) for fact in facts}) == len(facts)
    assert skill_title(skill.value)
