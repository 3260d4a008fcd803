"""Applies observations to `Learner`, `Memory` and `SkillDay` rows in memory, then saves them."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, tzinfo
from typing import Any

from django.db.models import QuerySet

from classroom.learning.borders import count_answer, note_border
from classroom.learning.estimates import is_learnable
from classroom.learning.mistakes import Mistakes, with_mistake
from classroom.learning.models import Learner, Memory, Observation, SkillDay
from classroom.learning.recall.parameters import shipped
from classroom.learning.recall.proof import Proof, next_proof
from classroom.learning.recall.state import Ability, Evidence, Trace
from classroom.learning.recall.update import next_ability, next_trace
from classroom.learning.weights import evidence_of
from classroom.web.db.reads import prepared_rows
from classroom.web.db.writes import upsert
from geography.facts import Skill, parse_fact

# Raise this when the model, its parameters or its thresholds change.
VERSION = 4
MEMORY_FIELDS = ("answers", "right", "trace", "confused_with", "was_known", *Proof._fields)
DAY_FIELDS = ("answers", "right", "known_change", "learned")


@dataclass(slots=True)
class _Entry:
    trace: Trace | None = None
    proof: Proof = field(default_factory=Proof)
    answers: int = 0
    right: int = 0
    confused_with: Mistakes = ()
    was_known: bool = False


class Ledger:
    """`load` what the observations touch, `apply` them in time order, then `save`."""

    def __init__(self, learners: Collection[Learner], zone: tzinfo) -> None:
        self._learners = {learner.student_id: learner for learner in learners}
        self._zone = zone
        self._entries: defaultdict[tuple[int, str], _Entry] = defaultdict(_Entry)
        self._changes: defaultdict[tuple[int, str, int], Counter[str]] = defaultdict(Counter)

    def load(self, observations: Sequence[Observation]) -> None:
        wanted = {(each.student_id, each.fact) for each in observations}
        rows = _memories(tuple(self._learners), tuple({fact for _, fact in wanted}))
        for student_id, fact, answers, right, trace, mistakes, was_known, *proof in rows:
            if (student_id, fact) in wanted:
                self._entries[student_id, fact] = _Entry(
                    Trace(*json.loads(trace)),
                    Proof(*proof),
                    answers,
                    right,
                    mistakes or (),
                    was_known,
                )

    def apply(self, observation: Observation) -> None:
        learner, skill = self._learners[observation.student_id], parse_fact(observation.fact)[0]
        day = observation.observed_at.astimezone(self._zone).toordinal()
        evidence = evidence_of(observation)
        learner.latest_at = observation.observed_at
        learner.forms.setdefault(skill.value, list(Ability()))
        if observation.is_answer:
            today = self._changes[learner.student_id, skill.value, day]
            today["answers"] += 1
            today["right"] += observation.correct
        if skill is Skill.BORDER:
            note_border(learner.borders, observation, evidence)
            count_answer(learner.borders, observation)
        if is_learnable(observation.fact):
            self._remember(observation, evidence, skill.value, day)

    def _remember(self, observation: Observation, evidence: Evidence, skill: str, day: int) -> None:
        student_id, fit = observation.student_id, shipped()
        learner, entry = self._learners[student_id], self._entries[student_id, observation.fact]
        ability = Ability(*learner.forms[skill])
        learner.forms[skill] = list(next_ability(ability, entry.trace, evidence, fit))
        trace = next_trace(entry.trace, evidence, fit.forgetting)
        proof = next_proof(entry.proof, entry.trace, trace, evidence, day, fit.forgetting)
        for fades_day, sign in ((entry.proof.fades_day, -1), (proof.fades_day, 1)):
            if fades_day > day:
                self._changes[student_id, skill, day]["known_change"] += sign
                self._changes[student_id, skill, fades_day]["known_change"] -= sign
        if proof.fades_day and not entry.was_known:
            self._changes[student_id, skill, day]["learned"] += 1
            entry.was_known = True
        entry.trace, entry.proof = trace, proof

        if observation.is_unaided:
            entry.answers += 1
            entry.right += observation.correct
        if evidence.correct and observation.is_unaided:
            entry.confused_with = ()
        elif observation.answer and not evidence.correct and skill != Skill.BORDER:
            entry.confused_with = with_mistake(entry.confused_with, observation.answer, observation)

    def is_known_after(self, observation: Observation) -> bool:
        """Whether its fact is known that day, given all that has been applied."""
        entry = self._entries[observation.student_id, observation.fact]
        return entry.proof.fades_day > observation.observed_at.astimezone(self._zone).toordinal()

    def save(self) -> None:
        upsert(list(self._learners.values()), unique=("student",))
        self._save_memories()
        self._save_days()

    def _save_memories(self) -> None:
        upsert(
            [
                Memory(
                    student_id=student_id,
                    skill=parse_fact(fact)[0],
                    fact=fact,
                    answers=entry.answers,
                    right=entry.right,
                    seen_at=entry.trace.seen_at,
                    trace=json.dumps(entry.trace, separators=(",", ":")),
                    was_known=entry.was_known,
                    confused_with=entry.confused_with or None,
                    **entry.proof._asdict(),
                )
                for (student_id, fact), entry in self._entries.items()
                if entry.trace
            ],
            unique=("student", "fact"),
        )

    def _save_days(self) -> None:
        changes = {
            (student_id, skill, date.fromordinal(day)): change
            for (student_id, skill, day), change in self._changes.items()
            if any(change.values())
        }
        if not changes:
            return
        students, skills, days = (tuple(set(each)) for each in zip(*changes, strict=True))
        emptied = []
        for pk, student_id, skill, day, *stored in _days(students, skills, days):
            if totals := changes.get((student_id, skill, day)):
                totals.update(dict(zip(DAY_FIELDS, stored, strict=True)))
                if not any(totals.values()):
                    emptied.append(pk)
        upsert(
            [
                SkillDay(student_id=student_id, skill=skill, day=day, **totals)
                for (student_id, skill, day), totals in changes.items()
                if any(totals.values())
            ],
            unique=("student", "skill", "day"),
        )
        if emptied:
            SkillDay.objects.filter(pk__in=emptied).delete()


@prepared_rows
def _memories(student_ids: tuple[int, ...], facts: tuple[str, ...]) -> QuerySet[Memory, Any]:
    memories = Memory.objects.filter(student__id__in=student_ids, fact__in=facts)
    return memories.values_list("student_id", "fact", *MEMORY_FIELDS)


@prepared_rows
def _days(
    student_ids: tuple[int, ...], skills: tuple[str, ...], days: tuple[date, ...]
) -> QuerySet[SkillDay, Any]:
    rows = SkillDay.objects.filter(student__id__in=student_ids, skill__in=skills, day__in=days)
    return rows.values_list("pk", "student_id", "skill", "day", *DAY_FIELDS)
