from django.urls import URLPattern

app_name = "gradebooks"
urlpatterns: list[URLPattern] = []
