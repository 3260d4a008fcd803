from django.urls import include, path

from classroom.config.health import healthz

urlpatterns = [
    # Routes are tried in order, so the busiest come first.
    path("", include("classroom.tables.urls")),
    path("", include("classroom.practice.urls")),
    path("healthz", healthz, name="healthz"),
    path("", include("classroom.accounts.urls")),
    path("", include("classroom.rosters.urls")),
    path("", include("classroom.signin.urls")),
    path("", include("classroom.sessions.urls")),
    path("", include("classroom.quizzes.urls")),
    path("", include("classroom.reports.urls")),
    path("", include("classroom.guides.urls")),
    path("", include("classroom.review.urls")),
    path("", include("classroom.demo.urls")),
    path("", include("classroom.console.urls")),
    path("", include("classroom.desk.urls")),
    path("", include("classroom.printing.urls")),
    path("", include("classroom.accommodations.urls")),
    path("", include("classroom.seating.urls")),
    path("", include("classroom.gradebooks.urls")),
    path("", include("classroom.privacy.urls")),
]

handler400 = "classroom.ui.errors.bad_request"
handler403 = "classroom.ui.errors.forbidden"
handler404 = "classroom.ui.errors.not_found"
handler500 = "classroom.ui.errors.server_error"
