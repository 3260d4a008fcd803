from django.urls import path

from classroom.demo import views

app_name = "demo"
urlpatterns = [
    path("teacher/demo/add/", views.add, name="add"),
    path("teacher/demo/remove/", views.remove, name="remove"),
]
