from django.urls import path

from classroom.activities.cards.replay import views

app_name = "replay"
urlpatterns = [
    path("play/review/<int:table_id>/", views.facts, name="facts"),
    path("teacher/tables/<int:table_id>/replay/", views.replay, name="replay"),
    path("teacher/tables/<int:table_id>/record.json", views.record, name="record"),
]
