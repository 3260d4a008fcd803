import pytest
from jinja2 import DictLoader, UndefinedError

from classroom.web.ui.jinja import Templates

HOSTILE = "<b>&%s{{ 1 }}"
AS_TEXT = "&lt;b&gt;&amp;%s{{ 1 }}"


def render(source, language="en", included="", **context):
    templates = Templates(language)
    templates.loader = DictLoader({"main": source, "included": included})
    return templates.get_template("main").render(context)


@pytest.mark.parametrize(("language", "words"), [("en", "Your turn!"), ("es", "¡Tu turno!")])
def test_a_message_is_in_the_templates_language_whichever_is_active(language, words):
    assert render('{% translate "Your turn!" %}', language) == words


@pytest.mark.parametrize("language", ["en", "es"])
def test_what_fills_a_blank_stays_text(language):
    source = "{% blocktranslate with name=names[0] %}{{ name }}’s turn.{% endblocktranslate %}"
    said = render(source, language, names=[HOSTILE])
    assert AS_TEXT in said
    assert ("’s turn" in said) == (language == "en")


def test_a_message_may_hold_a_percent_sign():
    assert (
        render("{% blocktranslate %}{{ share }}% off{% endblocktranslate %}", share=5) == "5% off"
    )


@pytest.mark.parametrize(
    ("cards", "words"), [("", "0 cartas"), ("a", "1 carta"), ("ab", "2 cartas")]
)
def test_a_count_picks_its_plural(cards, words):
    source = (
        "{% blocktranslate count counter=cards|length %}{{ counter }} card"
        "{% plural %}{{ counter }} cards{% endblocktranslate %}"
    )
    assert render(source, "es", cards=cards) == words


def test_an_include_is_translated_and_sees_the_loop_around_it():
    source = '{% for name in names %}{% include "included" %}{% endfor %}'
    included = '{# A note. #}\n{% translate "Your turn!" %} {{ name }}\n'
    assert render(source, "es", included, names=[HOSTILE]) == f"¡Tu turno! {AS_TEXT}"


@pytest.mark.parametrize(("shown", "markup"), [(True, "<p> a b c </p>"), (False, "<p> a c </p>")])
def test_lines_are_joined_by_one_space(shown, markup):
    source = "<p>\n  a\n  {% if shown %}\n    b\n  {% endif %}\n  c\n</p>\n"
    assert render(source, shown=shown) == markup


def test_an_undefined_name_is_an_error():
    with pytest.raises(UndefinedError):
        render("{{ missing }}")
