"""Faults that other classroom and game servers have had. Each needs a test that carries its number.

`pytest -m fault` runs them all.
"""

import re
from pathlib import Path

FAULTS = {
    1: "A refresh loses the seat, the hand, the score or the time left",
    2: "A move that is sent again counts again",
    3: "A child cannot carry on from another laptop",
    4: "A latecomer gets no seat, or is marked wrong for what they missed",
    5: "A removed child, or their laptop, is shut out for good",
    6: "Two children with one name merge, or one child in two tabs gets two seats",
    7: "Answers that come together are lost, or a move and its timeout both apply",
    8: "A response gives away a hand, the deck, the seed or an answer key",
    9: "An idle child blocks a table, loses the seat, or is graded for a bot's moves",
    10: "Bots stop when the tabs close or the server restarts",
    11: "A tab that was frozen or offline stays behind",
    12: "One child's typos lock out a class that shares an address",
    13: "The live view, the reloaded view, the export and the raw answers disagree",
    14: "Absent, unfinished and 0% look alike, or a percentage hides its count",
    15: "A child who has caught up is still said to need help",
    16: "An answer during a pause or after the end changes a report",
    17: "An import changes other students, or adds the same ones twice",
    18: "An exported roster does not import again unchanged",
    19: "An encoding mangles a name",
    20: "A class's name breaks a file name, or a child's name runs as a formula",
}


def test_every_fault_has_a_test():
    sources = (
        path.read_text(encoding="utf-8") for path in Path(__file__).parent.rglob("test_*.py")
    )
    claimed = re.findall(r"pytest\.mark\.fault\((?:number=)?(\d+)\)", "".join(sources))
    assert set(map(int, claimed)) == set(FAULTS)
