from io import BytesIO

from pypdf import PdfReader

from tests.journeys.people import first_run
from tests.support.browser import LAPTOP, TABLET

PLACES = """kind => [...document.querySelectorAll(`.sheet--${kind}`)].map((sheet) => {
  const paper = sheet.getBoundingClientRect();
  return [...sheet.querySelectorAll(".nine > div:has(*)")].map((card) => {
    const { left, right, top, width, height } = card.getBoundingClientRect();
    const fromEdge = kind === "fronts" ? left - paper.left : paper.right - right;
    return [fromEdge, top - paper.top, width, height].map((pixels) => Math.round(pixels) / 96);
  });
})"""


def test_a_teacher_downloads_a_deck_and_prints_a_variant_on_a4(server, new_page):
    page = first_run(new_page, server, ["Ava Miller"]).page
    page.get_by_role("link", name="Print the decks").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PDF").first.click()
    assert len(PdfReader(download.value.path()).pages) == 14
    page.set_viewport_size(TABLET)
    assert page.evaluate("document.documentElement.scrollWidth") == TABLET["width"]
    page.set_viewport_size(LAPTOP)

    page.get_by_text("Print from the browser").first.click()
    page.get_by_label("Card backs").first.check()
    page.get_by_label("Hidden Capitals").check()
    page.get_by_role("button", name="Show the pages").first.click()
    page.wait_for_url("**/state-deck/?backs=on&hide_capital=on")
    fronts, backs = (page.evaluate(PLACES, kind) for kind in ("fronts", "backs"))
    assert fronts[0][0] == [0.5, 0.25, 2.5, 3.5]
    assert list(map(sorted, fronts)) == list(map(sorted, backs))
    assert len(PdfReader(BytesIO(page.pdf(format="A4"))).pages) == 21
