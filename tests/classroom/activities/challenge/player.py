from classroom.activities.challenge.models import Run
from classroom.learning.questions.figures import spot_of
from tests.support.clients import child_client


class Player:
    def __init__(self, child):
        self.child, self.student, self.laptop = child, child.student, child_client(child)

    @property
    def run(self):
        return Run.objects.get(student=self.student)

    @property
    def wrong(self):
        """The blank states that would be a miss."""
        run = self.run
        return [code for code in run.states.split() if code not in (*run.found, run.target)]

    def start(self, key="southwest", goal="states", clock=True):
        fields = {"map": key, "goal": goal} | ({"clock": "on"} if clock else {})
        return self.laptop.post("/challenge/start/", fields, follow=True)

    def tap(self, code, milliseconds=1000, asked=None, query=""):
        """With no code, "Show me"."""
        fields = {
            "asked": self.run.number if asked is None else asked,
            "answer": spot_of(code).number if code else "",
            "milliseconds": milliseconds,
        }
        return self.laptop.post(f"/challenge/tap/{query}", fields, headers={"HX-Request": "true"})

    def finish(self, misses=0, milliseconds=1000):
        """Asks to be shown the first `misses` places, and knows the rest."""
        while target := self.run.target:
            if len(self.run.results) < misses:
                self.tap("", 0)
            reply = self.tap(target, milliseconds)
        return reply
