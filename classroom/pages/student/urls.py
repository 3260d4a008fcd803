from django.urls import path

from classroom.pages.student import views

app_name = "student"
urlpatterns = [
    path("play/", views.home, name="home"),
    path("play/cards/", views.cards, name="cards"),
    path("play/character/", views.character, name="character"),
    path("play/character/pick/", views.pick_character, name="pick-character"),
]
