"""One child in every skill, and each of their answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from classroom.learning.answers import as_listed
from classroom.learning.counted import counted_children
from classroom.learning.estimates import Estimate, Knowledge
from classroom.learning.marks import Tally, total
from classroom.learning.models import Observation
from classroom.learning.selectors import knowledge, typical_known
from classroom.learning.standings import facts_known
from classroom.pages.reports.mastery import ChildSkill, child_skill
from classroom.people.rosters.models import Enrollment
from geography.facts import Skill


@dataclass(frozen=True)
class ChildReport:
    knowledge: Knowledge
    typical: Mapping[Skill, float]

    @cached_property
    def skills(self) -> dict[Skill, ChildSkill]:
        return {
            skill: child_skill(self.knowledge, skill, self.typical.get(skill, 0)) for skill in Skill
        }

    @property
    def started(self) -> list[ChildSkill]:
        return [each for each in self.skills.values() if each.is_started]

    @property
    def skills_met(self) -> list[Skill]:
        return [each.skill for each in self.started]

    @property
    def main(self) -> ChildSkill:
        return max(self.skills.values(), key=lambda each: each.answers.total)

    @property
    def answers(self) -> Tally:
        return total(each.answers for each in self.skills.values())

    @property
    def known(self) -> int:
        return facts_known(self.knowledge)

    @cached_property
    def due(self) -> list[Estimate]:
        """Longest overdue first."""
        due = (each for each in self.knowledge.values() if each.due)
        return sorted(due, key=lambda each: each.due_at)

    def to_practice(self, skill: Skill) -> list[str]:
        """Facts that were missed and not since put right, then those not yet known or faded."""
        unsure = [each for each in self.knowledge.of(skill) if each.answers and not each.known]
        unsure.sort(key=lambda each: (-each.misses, each.mastery, each.fact))
        return [each.fact for each in unsure]


def child_report(child: Enrollment, *, against_class: bool = False) -> ChildReport:
    """`against_class` also flags a child who is behind the class. Use it only for teachers."""
    classmates = counted_children(child.school_class).values_list("student_id", flat=True)
    typical = typical_known(classmates) if against_class else {}
    return ChildReport(knowledge([child.student_id])[child.student_id], typical)


def answers_before(child: Enrollment, last_seen: Observation | None) -> QuerySet[Observation]:
    """Newest first. Keyset pagination keeps old pages fast, and new answers do not shift them."""
    answers = as_listed(child.student.observations.all()).order_by("-observed_at", "-pk")
    if last_seen is None:
        return answers
    at = last_seen.observed_at
    return answers.filter(observed_at__lte=at).exclude(observed_at=at, pk__gte=last_seen.pk)
