from django.urls import path

from classroom.people.accommodations import views

app_name = "accommodations"
urlpatterns = [path("teacher/classes/<int:class_id>/accommodations/", views.grid, name="class")]
