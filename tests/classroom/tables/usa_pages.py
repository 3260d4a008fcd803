"""Any position of Made in the USA as a child's page, with no database and no server."""

from django.contrib.staticfiles import finders
from django.template import Context, Template

from classroom.tables.boards.registry import BOARDS
from classroom.tables.boards.render import render_fragments
from classroom.tables.models import Seat, Table
from classroom.tables.selectors import Position
from tests.support.server import HOST

PAGE = """{% load boards static %}<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="{% static 'ui/css/tokens.css' %}">
<link rel="stylesheet" href="{% static 'ui/css/base.css' %}">{% board_assets %}
<body class="felt"><div id="live"><header class="top-bar"><span class="logo">Stateside</span>
<button class="button button--small">Not me</button></header>
{% include "tables/board.html" %}</div>"""


def position_for(match):
    table = Table(pk=1, game=match.setup.game, move_count=match.number)
    seats = [Seat(table=table, index=i, is_bot=i > 0) for i in range(match.setup.seats)]
    for seat in seats:
        seat.score = match.view(None).scores[seat.index]
    return Position(table, seats, match)


def fragments(match, seat=0):
    return render_fragments(position_for(match), seat)


def show(page, match):
    context = {"table": position_for(match).table, "board": BOARDS[match.setup.game]}
    serve(page, Template(PAGE).render(Context(context | {"fragments": fragments(match)})))


def serve(page, html):
    def answer(route):
        if name := route.request.url.partition("/static/")[2].partition("#")[0]:
            return route.fulfill(path=finders.find(name))
        return route.fulfill(body=html, content_type="text/html")

    page.unroute_all()
    page.route("**/*", answer)
    page.goto(f"http://{HOST}/")
