from django.urls import path

from classroom.pages.atlas import views

app_name = "atlas"
urlpatterns = [
    path("atlas/", views.home, name="home"),
    path("atlas/look/", views.look, name="look"),
    path("atlas/seen/", views.seen, name="seen"),
]
