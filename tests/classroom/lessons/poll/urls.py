from django.urls import path

from tests.classroom.lessons.poll import views

app_name = "poll"
urlpatterns = [
    path("teacher/classes/<int:class_id>/poll/", views.plan, name="plan"),
    path("play/poll/", views.vote, name="vote"),
]
