from django.urls import path

from classroom.activities.cards.printing import views

STATES, USA = {"key": "state-deck"}, {"key": "made-in-the-usa"}

app_name = "printing"
urlpatterns = [
    path("teacher/print/", views.index, name="index"),
    path("teacher/print/state-deck/", views.page, STATES, name="states"),
    path("teacher/print/state-deck.pdf", views.pdf, STATES, name="states-pdf"),
    path("teacher/print/made-in-the-usa/", views.page, USA, name="usa"),
    path("teacher/print/made-in-the-usa.pdf", views.pdf, USA, name="usa-pdf"),
]
