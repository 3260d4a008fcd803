import html
import re

from django.urls import reverse
from django.utils.html import strip_tags

HTMX = {"HX-Request": "true"}


def text_of(markup):
    markup = markup if isinstance(markup, str) else markup.text
    return " ".join(html.unescape(strip_tags(markup)).split())


def row_of(response, row_id):
    return text_of(re.search(rf'<tr id="{row_id}">.*?</tr>', response.text, re.S).group())


def asked_in(response):
    return re.search(r'name="asked" value="([^"]+)"', response.text).group(1)


def send(client, quiz, asked, answer):
    data = {"asked": asked, "answer": answer}
    return client.post(reverse("quizzes:answer", args=[quiz.pk]), data, headers=HTMX)
