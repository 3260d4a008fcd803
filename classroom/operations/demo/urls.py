from django.urls import path

from classroom.operations.demo import views

app_name = "demo"
urlpatterns = [
    path("teacher/demo/add/", views.add, name="add"),
    path("teacher/demo/remove/", views.remove, name="remove"),
]
