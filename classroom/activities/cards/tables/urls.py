from django.urls import path

from classroom.activities.cards.tables import views

app_name = "tables"
urlpatterns = [
    path("tables/<int:table_id>/stream/", views.stream, name="stream"),
    path("tables/<int:table_id>/move/", views.move, name="move"),
    path("tables/<int:table_id>/back/", views.back, name="back"),
    path("tables/<int:table_id>/suggest/", views.suggest, name="suggest"),
]
