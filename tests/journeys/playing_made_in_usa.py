"""One move of Made in the USA, by a child who plays whatever glows."""


def move(page, press):
    playable = page.locator(".hand__card.is-playable")
    if not playable.count():
        return press(page.locator("#draw, #stop, #accept"))
    card = playable.first
    if card.get_attribute("aria-pressed") != "true":
        press(card)
    if page.locator("#for-wild").is_visible():
        press(page.locator(".space.is-lit").first)
    return press(page.locator(".usa-bar__choice button:visible").first)
