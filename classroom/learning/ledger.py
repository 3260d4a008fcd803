"""The derived rows, held in memory while observations are applied to them."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, tzinfo

from classroom.learning.estimates import is_learnable
from classroom.learning.models import Learner, Memory, Observation, SkillDay
from classroom.learning.recall.parameters import shipped
from classroom.learning.recall.proof import Proof, next_proof
from classroom.learning.recall.state import Form, Trace
from classroom.learning.recall.update import next_form, next_trace
from classroom.learning.weights import evidence_of
from geography.facts import parse_fact

# Raise this when the model, its parameters or its thresholds change.
VERSION = 2
MOST_CONFUSIONS = 5
MEMORY_FIELDS = ("answers", "right", "trace", "confused_with", *Proof._fields)
DAY_FIELDS = ("answers", "right", "known_change")


@dataclass(slots=True)
class _Entry:
    trace: Trace | None = None
    proof: Proof = field(default_factory=Proof)
    answers: int = 0
    right: int = 0
    confused_with: Sequence[str] = ()


class Ledger:
    """`load` what the observations touch, `apply` them in time order, then `save`."""

    def __init__(self, learners: Collection[Learner], zone: tzinfo) -> None:
        self._learners = {learner.student_id: learner for learner in learners}
        self._zone = zone
        self._entries: defaultdict[tuple[int, str], _Entry] = defaultdict(_Entry)
        self._changes: defaultdict[tuple[int, str, int], Counter[str]] = defaultdict(Counter)

    def load(self, observations: Sequence[Observation]) -> None:
        wanted = {(each.student_id, each.fact) for each in observations}
        rows = Memory.objects.filter(
            student__in=self._learners, fact__in={fact for _, fact in wanted}
        ).values_list("student_id", "fact", *MEMORY_FIELDS)
        for student_id, fact, answers, right, trace, confused_with, *proof in rows:
            if (student_id, fact) in wanted:
                self._entries[student_id, fact] = _Entry(
                    Trace(*json.loads(trace)), Proof(*proof), answers, right, confused_with or ()
                )

    def apply(self, observation: Observation) -> None:
        student_id, fact, fit = observation.student_id, observation.fact, shipped()
        learner, entry = self._learners[student_id], self._entries[student_id, fact]
        skill = parse_fact(fact)[0].value
        day = observation.observed_at.astimezone(self._zone).toordinal()
        evidence = evidence_of(observation)

        form = Form(*learner.forms.get(skill, ()))
        learner.forms[skill] = list(next_form(form, entry.trace, evidence, fit))
        learner.latest_at = observation.observed_at
        trace = next_trace(entry.trace, evidence, fit.forgetting)
        proof = next_proof(entry.proof, entry.trace, trace, evidence, day, fit.forgetting)
        if is_learnable(fact):
            for fades_day, sign in ((entry.proof.fades_day, -1), (proof.fades_day, 1)):
                if fades_day > day:
                    self._changes[student_id, skill, day]["known_change"] += sign
                    self._changes[student_id, skill, fades_day]["known_change"] -= sign
        entry.trace, entry.proof = trace, proof

        if observation.is_answer:
            entry.answers += 1
            entry.right += observation.correct
            today = self._changes[student_id, skill, day]
            today["answers"] += 1
            today["right"] += observation.correct
        if observation.correct and observation.is_answer:
            entry.confused_with = ()
        elif observation.answer and not observation.correct:
            others = (each for each in entry.confused_with if each != observation.answer)
            entry.confused_with = [observation.answer, *others][:MOST_CONFUSIONS]

    def save(self) -> None:
        Learner.objects.bulk_create(
            self._learners.values(),
            update_conflicts=True,
            unique_fields=["student"],
            update_fields=["version", "latest_at", "forms"],
        )
        self._save_memories()
        self._save_days()

    def _save_memories(self) -> None:
        Memory.objects.bulk_create(
            [
                Memory(
                    student_id=student_id,
                    skill=parse_fact(fact)[0],
                    fact=fact,
                    answers=entry.answers,
                    right=entry.right,
                    seen_at=entry.trace.seen_at,
                    trace=json.dumps(entry.trace, separators=(",", ":")),
                    confused_with=entry.confused_with or None,
                    **entry.proof._asdict(),
                )
                for (student_id, fact), entry in self._entries.items()
                if entry.trace
            ],
            update_conflicts=True,
            unique_fields=["student", "fact"],
            update_fields=["seen_at", *MEMORY_FIELDS],
        )

    def _save_days(self) -> None:
        changes = {
            (student_id, skill, date.fromordinal(day)): change
            for (student_id, skill, day), change in self._changes.items()
            if any(change.values())
        }
        if not changes:
            return
        students, skills, days = map(set, zip(*changes, strict=True))
        rows = SkillDay.objects.filter(student__in=students, skill__in=skills, day__in=days)
        emptied = []
        for pk, student_id, skill, day, *stored in rows.values_list(
            "pk", "student_id", "skill", "day", *DAY_FIELDS
        ):
            if totals := changes.get((student_id, skill, day)):
                totals.update(dict(zip(DAY_FIELDS, stored, strict=True)))
                if not any(totals.values()):
                    emptied.append(pk)
        SkillDay.objects.bulk_create(
            [
                SkillDay(student_id=student_id, skill=skill, day=day, **totals)
                for (student_id, skill, day), totals in changes.items()
                if any(totals.values())
            ],
            update_conflicts=True,
            unique_fields=["student", "skill", "day"],
            update_fields=DAY_FIELDS,
        )
        if emptied:
            SkillDay.objects.filter(pk__in=emptied).delete()
