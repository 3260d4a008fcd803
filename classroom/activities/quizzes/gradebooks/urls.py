from django.urls import path

from classroom.activities.quizzes.gradebooks import views

app_name = "gradebooks"
urlpatterns = [path("teacher/quizzes/<int:quiz_id>/gradebook/", views.fill_in, name="fill-in")]
