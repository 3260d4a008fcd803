from django.urls import path

from classroom.review import views

app_name = "review"
urlpatterns = [
    path("play/review/<int:table_id>/", views.facts, name="facts"),
    path("teacher/tables/<int:table_id>/replay/", views.replay, name="replay"),
    path("teacher/tables/<int:table_id>/record.json", views.record, name="record"),
]
