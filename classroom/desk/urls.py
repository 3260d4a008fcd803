from django.urls import path

from classroom.desk import views

app_name = "desk"
urlpatterns = [
    path("play/", views.home, name="home"),
    path("play/stream/", views.stream, name="stream"),
]
