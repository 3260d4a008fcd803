import pytest
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy
from jinja2 import DictLoader, UndefinedError

from classroom.web.ui.catalogs import extract_from_jinja
from classroom.web.ui.jinja import Inliner, Templates

HOSTILE = "<b>&%s{{ 1 }}\"'"
AS_TEXT = "&lt;b&gt;&amp;%s{{ 1 }}&#34;&#39;"
CARDS = (
    "{% trans counter=cards|length %}{{ counter }} card"
    "{% pluralize %}{{ counter }} cards{% endtrans %}"
)


@pytest.fixture(params=["inlined", "left to Jinja"])
def render(request, monkeypatch):
    """Each test runs with and without the inliner, which must change nothing but speed."""
    if request.param != "inlined":
        monkeypatch.setattr(Inliner, "visit", lambda self, tree: tree)

    def render(source, language="en", included="", **context):
        templates = Templates(language)
        templates.loader = DictLoader({"main": source, "included": included})
        return templates.get_template("main").render(context)

    return render


@pytest.mark.parametrize("source", ['{{ _("Your turn!") }}', "{% trans %}Your turn!{% endtrans %}"])
@pytest.mark.parametrize(("language", "words"), [("en", "Your turn!"), ("es", "¡Tu turno!")])
def test_a_message_is_in_the_templates_language_whichever_is_active(
    render, source, language, words
):
    assert render(source, language) == words


@pytest.mark.parametrize(
    "form", ['{{ pgettext("%s", "%s") }}', '{%% trans "%s" %%}%s{%% endtrans %%}']
)
def test_a_context_picks_the_translation_and_is_not_printed(render, form):
    assert render(form % ("month", "May")) == "May"
    assert render(form % ("on a card", "Atlantic Ocean"), "es") == "Atlántico"
    assert render(form % ("month", "Atlantic Ocean"), "es") == "Atlantic Ocean"


@pytest.mark.parametrize("language", ["en", "es"])
def test_what_fills_a_blank_stays_text(render, language):
    source = "{% trans name=names[0] %}{{ name }}’s turn.{% endtrans %}"
    said = render(source, language, names=[HOSTILE])
    assert AS_TEXT in said
    assert ("’s turn" in said) == (language == "en")


@pytest.mark.parametrize(
    "source",
    [
        "{% trans %}<i>{{ name }}</i>{% endtrans %}",
        "{% trans n=2 %}{{ name }}{% pluralize %}<i>{{ name }}</i>{% endtrans %}",
        '{{ _("<i>%(name)s</i>")|format(name=name) }}',
        "{% macro italic() %}<i>{{ name }}</i>{% endmacro %}{{ italic()|safe }}",
    ],
)
def test_tags_are_kept_and_the_values_among_them_are_escaped(render, source):
    assert render(source, name=HOSTILE) == f"<i>{AS_TEXT}</i>"


@pytest.mark.parametrize(
    "value", ["name", "lazy", "[name]|join", "name ~ ''", "name if name else 1"]
)
def test_every_value_is_escaped(render, value):
    assert render("{{ " + value + " }}", name=HOSTILE, lazy=gettext_lazy(HOSTILE)) == AS_TEXT


def test_only_a_value_marked_safe_is_markup(render):
    assert render('{{ "<b>" }}{{ safe }}', safe=mark_safe("<b>")) == "&lt;b&gt;<b>"


def test_a_message_may_hold_a_percent_sign(render):
    assert render("{% trans %}{{ share }}% off{% endtrans %}", share=5) == "5% off"
    assert render("{% trans %}5% off{% endtrans %}") == "5% off"


@pytest.mark.parametrize(
    ("cards", "words"), [("", "0 cartas"), ("a", "1 carta"), ("ab", "2 cartas")]
)
def test_a_count_picks_its_plural(render, cards, words):
    assert render(CARDS, "es", cards=cards) == words


def test_an_include_is_translated_and_sees_the_loop_around_it(render):
    source = '{% for name in names %}{% include "included" %}{% endfor %}'
    included = '{# A note. #}\n{{ _("Your turn!") }} {{ name }}\n'
    assert render(source, "es", included, names=[HOSTILE]) == f"¡Tu turno! {AS_TEXT}"


def test_what_an_include_sets_stays_inside_it(render):
    assert render('{% include "included" %}{{ n }}', "en", "{% set n = 2 %}{{ n }}", n=1) == "21"


@pytest.mark.parametrize(("shown", "markup"), [(True, "<p> a b c </p>"), (False, "<p> a c </p>")])
def test_lines_are_joined_by_one_space(render, shown, markup):
    source = "<p>\n  a\n  {% if shown %}\n    b\n  {% endif %}\n  c\n</p>\n"
    assert render(source, shown=shown) == markup


def test_an_undefined_name_is_an_error(render):
    with pytest.raises(UndefinedError):
        render("{{ missing }}")


def test_messages_are_extracted_with_their_contexts_and_plurals():
    source = '{{ _("Play") }}{{ _(name) }}{% trans "month" %}\n  May\n{% endtrans %}' + CARDS
    assert [(e.msgctxt, e.msgid, e.msgid_plural) for e in extract_from_jinja(source)] == [
        (None, "Play", ""),
        ("month", "May", ""),
        (None, "%(counter)s card", "%(counter)s cards"),
    ]
