import io

from pypdf import PdfReader

from tests.support.http_people import HttpTeacher


def test_the_notice_prints_on_one_page(server, new_page):
    teacher, page = HttpTeacher(server).first_run(["Ava M"]), new_page()
    cookie = {"name": "stateside_session", "value": teacher.http.cookies["stateside_session"]}
    page.context.add_cookies([cookie | {"url": server.url}])
    page.goto(f"{server.url}/teacher/settings/privacy/notice/")
    page.evaluate("document.fonts.ready.then(() => true)")

    (sheet,) = PdfReader(io.BytesIO(page.pdf(format="Letter"))).pages

    assert "Administered" in sheet.extract_text()
