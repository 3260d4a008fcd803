from django.urls import path

from classroom.pages.student import free_play, rematches, views

app_name = "student"
urlpatterns = [
    path("play/", views.home, name="home"),
    path("play/games/", free_play.games, name="games"),
    path("play/games/<int:free_table_id>/", free_play.table, name="free-table"),
    path("play/games/leave/", free_play.leave, name="leave-game"),
    path("tables/<int:table_id>/rematch/", rematches.rematch, name="rematch"),
]
