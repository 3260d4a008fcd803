from playwright.sync_api import expect

NAMES = ["1. José Peña", "2. Miller, Ava", "3. Ava Moore", *(f"Kid{n} Lee" for n in range(33))]


def make_class(teacher, name, names):
    teacher.get_by_label("Class name").fill(name)
    teacher.get_by_label("Names, one on each line").fill("\n".join(names))
    teacher.get_by_role("button", name="Create class").click()
    teacher.wait_for_url("**/students/")
    return teacher.locator(".class-code").first.inner_text()


def ask_to_join(child, url, first_name):
    child.goto(url)
    child.get_by_label("First name").fill(first_name)
    child.get_by_label("First letter").fill("k")
    child.get_by_role("button", name="Ask to join").click()
    child.wait_for_url("**/waiting/")


def test_from_first_run_to_signed_in_children(server, new_page):
    teacher = new_page(timezone_id="America/Denver")
    teacher.goto(server.welcome_url)
    expect(teacher.get_by_label("School time zone")).to_have_value("America/Denver")
    teacher.get_by_label("What children call you").fill("Ms. Rivera")
    teacher.get_by_label("Username").fill("rivera")
    teacher.get_by_label("Password", exact=True).fill("purple mountains")
    teacher.get_by_label("Password again").fill("purple mountains")
    teacher.get_by_role("button", name="Create my account").click()
    code = make_class(teacher, "Room 12", NAMES)
    teacher.get_by_role("link", name="Print sign-in cards").click()
    card = teacher.get_by_role("article").filter(has_text="Ava Miller")
    expect(card).to_contain_text(code)
    secret = card.locator("li b").all_inner_texts()

    # A child on the roster, by keyboard alone.
    ava = new_page()
    ava.goto(server.url)
    expect(ava.get_by_label("class code")).to_be_focused()
    ava.keyboard.type(f"{code.lower()}\n")
    ava.wait_for_url(f"**/join/{code}/")
    assert ava.evaluate("document.documentElement.scrollHeight <= innerHeight")
    for _ in ("Español", "Not my class", "Ava Mi."):
        ava.keyboard.press("Tab")
    expect(ava.get_by_role("link", name="Ava Mi.")).to_be_focused()
    ava.keyboard.press("Enter")
    ava.wait_for_url(f"**/join/{code}/*/")
    for key in (secret[2], "Backspace", secret[0], secret[0], secret[1]):
        ava.keyboard.press(key)
    expect(ava.locator("#secret-progress")).to_have_text("2 of 3 picked")
    ava.keyboard.press(secret[2])
    ava.wait_for_url("**/play/")

    # A class with no roster.
    teacher.get_by_role("link", name="Classes").click()
    teacher.get_by_text("Make another class").click()
    join_url = f"{server.url}/join/{make_class(teacher, 'Club', [])}/"
    ben, cy, joker = new_page(), new_page(), new_page()
    for child, name in ((ben, "ben"), (cy, "Cy"), (joker, "Batman")):
        ask_to_join(child, join_url, name)
    teacher.get_by_role("button", name="Turn away Batman").click()
    expect(joker.get_by_role("link", name="Try again")).to_be_visible()
    expect(teacher.get_by_text("2 children are waiting")).to_be_visible()
    teacher.get_by_role("button", name="Admit all").click()
    expect(teacher.get_by_role("heading", name="2 students")).to_be_visible()
    for child in (ben, cy):
        child.wait_for_url("**/new-secret/")
    secret = ben.locator(".picture b").all_inner_texts()
    ben.get_by_role("button", name="Got it").click()
    ben.wait_for_url("**/play/")

    # The secret works on another laptop, by mouse.
    joker.get_by_role("link", name="Try again").click()
    joker.get_by_role("link", name="Ben K.").click()
    joker.wait_for_url(f"{join_url}*/")
    for number in secret:
        joker.get_by_role("button", name=number).click()
    joker.wait_for_url("**/play/")
