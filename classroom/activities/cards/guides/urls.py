from django.urls import path

from classroom.activities.cards.guides import views

app_name = "guides"
urlpatterns = [
    path("play/learn/<slug:game>/", views.learn, name="learn"),
    path("play/learn/<slug:game>/check/", views.check, name="check"),
    path("play/learn/<slug:game>/done/", views.done, name="done"),
    path("teacher/guides/<slug:game>/", views.show, name="show"),
    path("games/<slug:game>/rules/", views.rules, name="rules"),
    path("tables/<int:table_id>/rules/", views.table_rules, name="table-rules"),
]
