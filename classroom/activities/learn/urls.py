from django.urls import path

from classroom.activities.learn import planning
from classroom.activities.learn.views import presenting, rounds

app_name = "learn"
urlpatterns = [
    path("learn/", rounds.home, name="home"),
    path("learn/turn/", rounds.turn, name="turn"),
    path("teacher/classes/<int:class_id>/present/", presenting.present, name="present"),
    path("teacher/classes/<int:class_id>/present/show/", presenting.show, name="show"),
    path("teacher/classes/<int:class_id>/learn/", planning.plan, name="plan"),
]
