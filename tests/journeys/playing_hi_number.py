"""One move of Hi-Number, by a child who knows the order of statehood."""

from geography.atlas import load_atlas

ATLAS = load_atlas()
WILD = 51


def hand(page):
    """The cards that beat the number on the table, lowest first, and those that do not."""
    to_beat = int(page.locator("#to-beat strong").inner_text())
    cards = page.locator("[data-card]").evaluate_all("all => all.map(c => c.dataset.card)")
    order = {card: ATLAS[card].statehood_order if card in ATLAS else WILD for card in cards}
    higher = sorted((card for card in cards if order[card] > to_beat), key=order.get)
    return higher, [card for card in cards if card not in higher]


def move(page, press):
    higher, _ = hand(page)
    if not higher:
        return press(page.locator("#pass"))
    if page.locator(f"#choice-{higher[0]}").is_hidden():
        press(page.locator(f"#hand-{higher[0]}"))
    return press(page.locator(f"#play-{higher[0]}"))
