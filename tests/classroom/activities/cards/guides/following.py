"""Following a guide's pointer, with no knowledge of the game."""

from playwright.sync_api import expect

# The cue has been said, and the ring has come to rest around its target.
RING_IS_ON_TARGET = """() => {
  if (document.querySelector("#guide-end")) return true;
  const said = document.querySelector("#guide-say").textContent;
  const cue = [...document.querySelectorAll("#coach [data-target]")].find(
    (each) => each.textContent === said);
  const target = cue && document.querySelector(cue.dataset.target);
  if (!target || target.disabled) return false;
  const [want, ring] = [target, document.querySelector("#guide-pointer")].map(
    (each) => each.getBoundingClientRect());
  const looks = !cue.dataset.look || !document.querySelector("#guide-look").hidden;
  return looks && ring.width > 0 && ["x", "y", "width"].every(
    (edge) => Math.abs(want[edge] - ring[edge]) < 2);
}"""
PLACE = """() => document.querySelector("#coach").dataset.at
  + document.querySelector("#guide-say").textContent"""


def ring_center(page):
    box = page.locator("#guide-pointer").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def by_mouse(page):
    page.mouse.click(*ring_center(page))


def by_touch(page):
    page.touchscreen.tap(*ring_center(page))


def by_keyboard(page):
    if page.locator("select:focus").count():
        page.keyboard.type(page.locator(".piece-label title").last.text_content()[0])
    else:
        page.keyboard.press("Enter")


def by_arrow_key(page):
    page.keyboard.press("ArrowRight")


def take_cue(page, press):
    place = page.evaluate(PLACE)
    press(page)
    page.wait_for_function(f"(before) => ({PLACE})() !== before", arg=place)
    page.wait_for_function(RING_IS_ON_TARGET)


def follow(page, press, at_each=lambda page: None):
    """Returns how many presses it took to reach the end."""
    page.wait_for_function(RING_IS_ON_TARGET)
    for presses in range(40):
        at_each(page)
        if page.locator("#guide-end").count():
            expect(page.locator("#guide-done")).to_be_focused()
            return presses
        take_cue(page, press)
    raise AssertionError("The guide never ended.")
