from django.urls import include, path

from classroom.learning.hooks import views

_class = [
    path("", views.hooks, name="list"),
    path("<str:state>/", views.edit, name="edit"),
    path("<str:state>/restore/", views.restore, name="restore"),
]

app_name = "hooks"
urlpatterns = [path("teacher/classes/<int:class_id>/hooks/", include(_class))]
