from itertools import pairwise

import pytest

from classroom.learning.selectors import confused_with, confusions, knowledge, next_fact
from geography.atlas import load_atlas
from geography.facts import Skill, facts_about

CAPITALS = facts_about(Skill.CAPITAL, load_atlas())
ILLINOIS = "capital:IL"


def ask(child, facts=CAPITALS, avoid=()):
    return next_fact(child.student, facts, avoid, now=child.now)


def practice(child, questions, knows):
    asked = []
    for _ in range(questions):
        fact = ask(child)
        child.answers(fact, knows(fact, asked), after=12, choices=4)
        asked.append(fact)
    return asked


def test_knowledge_takes_three_queries(child, classmate, django_assert_num_queries):
    child.answers(ILLINOIS, False)
    child.answers(ILLINOIS)
    child.answers(ILLINOIS, hinted=True)
    with django_assert_num_queries(3):
        found = knowledge([child.pk, classmate.pk])
    estimate = found[child.pk][ILLINOIS]
    assert (estimate.right, estimate.answers, estimate.seen_at) == (1, 2, child.now.timestamp())
    assert found[classmate.pk] == {}


def test_a_confusion_counts_each_child_once_and_clears_when_put_right(child, classmate):
    for answer in ("Chicago", "Chicago", "", "Peoria"):
        child.answers(ILLINOIS, False, answer=answer)
    classmate.answers(ILLINOIS, False, answer="Chicago")
    both = (child.pk, classmate.pk)
    assert confusions(both) == [
        (ILLINOIS, "Chicago", {child.pk: 4, classmate.pk: 2}),
        (ILLINOIS, "Peoria", {child.pk: 2}),
    ]

    child.answers(ILLINOIS, answer="Springfield", hinted=True)
    assert confused_with(child.student, ILLINOIS) == ["Peoria", "Chicago"]
    child.answers(ILLINOIS, answer="Springfield")
    assert confused_with(child.student, ILLINOIS) == []
    assert confusions(both) == [(ILLINOIS, "Chicago", {classmate.pk: 2})]


def test_a_false_border_is_one_confusion_from_either_side(child, classmate):
    child.answers("border:IA-OH", False, answer="IA")
    classmate.answers("border:IA-OH", False, answer="OH")
    both = (child.pk, classmate.pk)
    assert confusions(both) == [("border:IA-OH", "", dict.fromkeys(both, 2))]
    assert confused_with(child.student, "border:OH-PA") == ["IA"]
    assert confused_with(child.student, "border:CO-UT") == []


def test_a_fact_that_is_due_comes_before_a_new_one(child):
    child.answers(ILLINOIS, False)
    child.answers("capital:OH")
    assert ask(child) == ILLINOIS
    assert ask(child, avoid=[ILLINOIS]) not in {ILLINOIS, "capital:OH"}


def test_a_fact_is_repeated_only_when_there_is_no_other(child):
    child.answers(ILLINOIS, False)
    child.wait(minutes=5)
    assert ask(child, [ILLINOIS, "capital:OH"]) == "capital:OH"
    assert ask(child, [ILLINOIS], avoid=[ILLINOIS]) == ILLINOIS
    with pytest.raises(ValueError, match="no facts"):
        ask(child, [])


def test_a_struggling_child_is_not_flooded_with_new_facts(child):
    asked = practice(child, 30, knows=lambda fact, asked: False)
    assert len(set(asked)) == 4
    assert all(one != other for one, other in pairwise(asked))


def test_a_strong_child_moves_on_faster_than_one_who_is_learning(child, classmate):
    strong = practice(child, 50, knows=lambda fact, asked: True)
    learning = practice(classmate, 50, knows=lambda fact, asked: fact in asked)
    assert 10 < len(set(learning)) < len(set(strong))
    assert strong[:5] != learning[:5]
