"""A child at Learn's page, through the test client."""

import re

from classroom.activities.learn.maps import tap_map_for
from classroom.activities.learn.models import CurrentRound
from classroom.activities.learn.selectors import open_question
from geography.questions import Mode, label_of
from tests.support.clients import child_client


class Laptop:
    def __init__(self, child):
        self.child, self.client, self.page = child, child_client(child), None

    @property
    def current(self):
        return CurrentRound.objects.get(student=self.child.student)

    @property
    def turn(self):
        return self.current.round.turn

    @property
    def key(self):
        return re.search(r'name="asked" value="([^"]+)"', self.page.text)[1]

    def open(self, address="/learn/"):
        self.page = self.client.get(address)
        return self.page

    def post(self, fields):
        return self.client.post("/learn/turn/", fields, headers={"HX-Request": "true"})

    def reply(self, right=True):
        """What the screen's form would send."""
        if self.turn.is_card:
            return {"asked": self.key}
        question = open_question(self.current)
        (answer,) = question.answers
        if question.mode is Mode.TYPED:
            return {"asked": self.key, "answer": label_of(question, answer) if right else "Paris"}
        offered = {option: option for option in question.options} or {
            each.spot.shape.code: each.spot.number for each in tap_map_for(question.code).targets
        }
        value = next(value for option, value in offered.items() if (option == answer) == right)
        return {"asked": self.key, "answer": value}

    def go_on(self, right=True):
        self.page = self.post(self.reply(right))
        return self.page

    def go_until(self, is_there):
        """Answers rightly. The turn is None at the round's end."""
        self.page or self.open()
        while not is_there(self.turn):
            self.go_on()
        return self.page

    def go_to_a_question(self, mode=Mode.CHOICE):
        return self.go_until(lambda turn: not turn.is_card and turn.mode is mode)

    def finish(self):
        return self.go_until(lambda turn: turn is None)
