from django.urls import path

from classroom.activities.challenge import planning, views

app_name = "challenge"
urlpatterns = [
    path("challenge/", views.home, name="home"),
    path("challenge/start/", views.start, name="start"),
    path("challenge/again/", views.again, name="again"),
    path("challenge/play/", views.play, name="play"),
    path("challenge/tap/", views.tap, name="tap"),
    path("teacher/classes/<int:class_id>/challenge/", planning.plan, name="plan"),
]
