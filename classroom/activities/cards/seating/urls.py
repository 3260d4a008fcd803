from django.urls import include, path

from classroom.activities.cards.seating import views

_class = [
    path("", views.class_seating, name="class"),
    path("mode/", views.choose_mode, name="mode"),
    path("pairs/drop/", views.drop_pair, name="drop-pair"),
    path("chart/", views.change_chart, name="chart"),
    path("chart/clear/", views.clear_chart, name="clear-chart"),
]

app_name = "seating"
urlpatterns = [path("teacher/classes/<int:class_id>/seating/", include(_class))]
