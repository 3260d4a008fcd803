from django.urls import URLPattern, URLResolver, include, path

from classroom.pages.teacher.views import (
    children,
    games,
    planning,
    projector,
    remote_wall,
    running,
    session,
    words,
)

_class = [
    path("", planning.class_home, name="class"),
    path("plan/", games.plan, name="plan"),
    path("warm-up/", planning.warm_up, name="warm-up"),
    path("free-play/", planning.free_play, name="free-play"),
    path("teach/", planning.teach, name="teach"),
    path("stream/", session.stream, name="stream"),
    path("projector/", projector.projector, name="projector"),
    path("projector/share/", remote_wall.share, name="share-wall"),
    path("projector/disconnect/", remote_wall.disconnect, name="disconnect-wall"),
    path("words/", words.words, name="words"),
    path("words/<int:word_id>/allow/", words.allow, name="allow-word"),
    path("words/<int:word_id>/drop/", words.drop, name="drop-word"),
]
_child = [
    path("", children.panel, name="child"),
    path("move/", children.move, name="move-child"),
    path("lend-seat/", children.lend, name="lend-seat"),
    path("give-seat-back/", children.give_back, name="give-seat-back"),
    path("sign-out/", children.sign_out, name="sign-out-child"),
    path("undo-sign-in/", children.undo, name="undo-sign-in"),
    path("remove/", children.remove, name="remove-child"),
    path("readmit/", children.readmit, name="readmit-child"),
]
_session: list[URLPattern | URLResolver] = [
    path("", session.page, name="session"),
    path("start/", running.start, name="start"),
    path("stop/", running.stop, name="stop"),
    path("pause/", running.pause, name="pause"),
    path("resume/", running.resume, name="resume"),
    path("add-time/", running.add_time, name="add-time"),
    path("sign-out/", running.sign_out, name="sign-everyone-out"),
    path("children/<int:enrollment_id>/", include(_child)),
    path("end/", running.end, name="end"),
    path("discard/", running.discard, name="discard"),
    path("reuse/", planning.reuse, name="reuse"),
]
_step = [
    path("game/", games.change, name="change-game"),
    path("earlier/", planning.move_earlier, name="move-earlier"),
    path("drop/", planning.drop_step, name="drop-step"),
]

app_name = "console"
urlpatterns = [
    path("teacher/classes/<int:class_id>/", include(_class)),
    path("teacher/sessions/<int:session_id>/", include(_session)),
    path("teacher/steps/<int:step_id>/", include(_step)),
    path("teacher/try-outs/<int:try_out_id>/", games.try_out, name="try-out"),
    path("wall/", remote_wall.enter_code, name="wall-code"),
    path("wall/class/", remote_wall.wall, name="wall"),
    path("wall/stream/", remote_wall.stream, name="wall-stream"),
]
