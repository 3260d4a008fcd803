from django.urls import path

from classroom.lessons import views

app_name = "class_sessions"
urlpatterns = [
    path("play/stream/", views.stream, name="stream"),
    path("play/check-in/", views.check_in, name="check-in"),
]
