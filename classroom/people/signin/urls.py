from django.urls import path

from classroom.people.signin.views import languages, newcomers, steps, trouble

app_name = "signin"
urlpatterns = [
    path("", steps.enter_code, name="code"),
    path("join/<str:code>/", steps.pick_name, name="names"),
    path("join/<str:code>/<int:enrollment_id>/", steps.give_secret, name="secret"),
    path("join/<str:code>/waiting/", newcomers.waiting, name="waiting"),
    path("waiting/stream/", newcomers.waiting_stream, name="waiting-stream"),
    path("new-secret/", newcomers.new_secret, name="new-secret"),
    path("language/", languages.choose_language, name="language"),
    path("still-me/", steps.still_me, name="still-me"),
    path("sign-out/", steps.sign_out, name="sign-out"),
    path("teacher/classes/<int:class_id>/end-waits/", trouble.end_waits, name="end-waits"),
]
