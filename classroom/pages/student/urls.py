from django.urls import path

from classroom.pages.student import views

app_name = "student"
urlpatterns = [path("play/", views.home, name="home")]
