from django.urls import include, path

from classroom.learning.sets import views

app_name = "sets"
_of_a_class = [
    path("", views.choose, name="choose"),
    path("stop-reviewing/", views.stop_reviewing, name="stop-reviewing"),
    path("new/", views.edit, name="new"),
    path("<int:set_id>/", views.edit, name="edit"),
    path("<int:set_id>/delete/", views.delete, name="delete"),
]
urlpatterns = [path("teacher/classes/<int:class_id>/sets/", include(_of_a_class))]
