"""Who is new to a game."""

from django.db.models import Exists, QuerySet

from classroom.activities.cards.guides.models import SeenGuide
from classroom.activities.cards.tables.models import StoredMove
from classroom.people.rosters.models import Enrollment, Student
from classroom.web.db.reads import prepared_rows


def needs_guide(child: Enrollment, game: str) -> bool:
    """Whether the child has neither had this game's guide nor ever made a move in the game."""
    return bool(_newcomers(child.student_id, game))


@prepared_rows
def _newcomers(student_id: int, game: str) -> QuerySet[Student, tuple[int]]:
    seen = SeenGuide.objects.filter(student_id=student_id, game=game)
    moves = StoredMove.objects.filter(
        enrollment__student_id=student_id, table__game=game, maker=StoredMove.Maker.PLAYER
    )
    return Student.objects.filter(~Exists(seen), ~Exists(moves), pk=student_id).values_list("pk")
