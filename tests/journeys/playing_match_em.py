"""One move of Match-Em, by a child who reads the names on the buttons."""

import json

PAIRS = """all => all.map(b => [
    b.id, b.dataset.move, [...b.querySelectorAll('.initialed')].map(n => n.textContent[0])])"""


def pairs(page):
    """Each pair on offer: its button's id, its card, and whether it is a match."""
    return [
        (button, json.loads(move)["card"], len(set(initials)) == 1)
        for button, move, initials in page.locator(".pair").evaluate_all(PAIRS)
    ]


def move(page, press):
    first = page.locator("[data-card]").first.get_attribute("data-card")
    found = ((button, card) for button, card, is_match in pairs(page) if is_match)
    button, card = next(found, (f"play-{first}", first))
    if page.locator(f"#choice-{card}").is_hidden():
        press(page.locator(f"#hand-{card}"))
    press(page.locator(f"#{button}"))
