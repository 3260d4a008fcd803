from django.urls import URLPattern

app_name = "accommodations"
urlpatterns: list[URLPattern] = []
