from django.urls import reverse

from classroom.people.rosters.models import Student


def do(lesson, action, child, **data):
    namespace = "cards" if action in ("move-child", "lend-seat", "give-seat-back") else "console"
    url = reverse(f"{namespace}:{action}", args=[lesson.session.pk, child.pk])
    return lesson.teacher.post(url, data, follow=True)


def console(lesson):
    return lesson.teacher.get(reverse("console:session", args=[lesson.session.pk])).text


def child_at(lesson, number, index=0):
    return lesson.step.tables.get(number=number).seats.get(index=index).enrollment


def give(child, **settings):
    Student.objects.filter(pk=child.student_id).update(**settings)
    child.student.refresh_from_db()
