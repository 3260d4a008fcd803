from django.urls import path

from classroom.accounts import views

app_name = "accounts"
urlpatterns = [
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("teacher/sign-in/", views.sign_in, name="sign-in"),
    path("teacher/sign-out/", views.sign_out, name="sign-out"),
    path("teacher/settings/", views.school_settings, name="settings"),
]
