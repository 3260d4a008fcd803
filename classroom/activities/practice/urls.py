from django.urls import path

from classroom.activities.practice import planning, views

app_name = "practice"
urlpatterns = [
    path("practice/", views.home, name="home"),
    path("practice/question/", views.question, name="question"),
    path("practice/side/", views.side, name="side"),
    path("practice/try-side/", views.try_side, name="try-side"),
    path("teacher/classes/<int:class_id>/warm-up/", planning.plan, name="plan"),
]
