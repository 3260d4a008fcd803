from django.urls import URLPattern, URLResolver, include, path

from classroom.operations.privacy.views import children, classes, school

_child = [
    path("", children.record, name="child"),
    path("move/", children.move, name="move-child"),
    path("merge/", children.merge, name="merge-child"),
    path("export.xlsx", children.export, name="export-child"),
    path("erase/", children.erase, name="erase-child"),
]
_class: list[URLPattern | URLResolver] = [
    path("settings/", classes.class_settings, name="class"),
    path("settings/teachers/remove/", classes.take_teacher_off, name="take-teacher-off"),
    path("archive/", classes.archive, name="archive-class"),
    path("unarchive/", classes.unarchive, name="unarchive-class"),
    path("keep/", classes.keep, name="keep-class"),
    path("delete/", classes.delete, name="delete-class"),
    path("students/<int:enrollment_id>/record/", include(_child)),
]
_school = [
    path("privacy/", school.privacy_settings, name="settings"),
    path("privacy/notice/", school.notice, name="notice"),
    path("teachers/<int:teacher_id>/remove/", school.remove_teacher, name="remove-teacher"),
]

app_name = "privacy"
urlpatterns = [
    path("teacher/classes/<int:class_id>/", include(_class)),
    path("teacher/settings/", include(_school)),
]
