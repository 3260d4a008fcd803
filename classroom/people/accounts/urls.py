from django.urls import include, path

from classroom.people.accounts.views import entering, passwords, profile, school

_teachers = [
    path("", school.teachers, name="teachers"),
    path(
        "invitations/<int:invitation_id>/revoke/",
        school.revoke_invitation,
        name="revoke-invitation",
    ),
    path("<int:teacher_id>/reset-link/", school.reset_link, name="reset-link"),
    path("<int:teacher_id>/role/", school.change_role, name="change-role"),
]

app_name = "accounts"
urlpatterns = [
    path("welcome/<slug:token>/", entering.welcome, name="welcome"),
    path("teacher/sign-in/", entering.sign_in, name="sign-in"),
    path("teacher/sign-in/password/", passwords.change, name="password"),
    path(
        "teacher/sign-in/reset/<int:teacher_id>/<slug:token>/",
        passwords.choose_new,
        name="new-password",
    ),
    path("teacher/sign-out/", entering.sign_out, name="sign-out"),
    path("teacher/settings/", school.school_settings, name="settings"),
    path("teacher/settings/name/", profile.change_name, name="name"),
    path("teacher/settings/teachers/", include(_teachers)),
]
