from itertools import count

from django.template import Context, Template
from django.utils import translation

from classroom.ui.templatetags.memo import MAX_KEPT


def renderer():
    """Shows the key and how many times the body has run."""
    template = Template("{% load memo %}{% memo key %}{{ key }} {{ runs }}{% endmemo %}")
    runs = count(1)
    return lambda key: template.render(Context({"key": key, "runs": lambda: next(runs)}))


def test_the_body_runs_once_for_each_key_and_language():
    render = renderer()
    assert [render("<a>"), render("b"), render("<a>")] == ["&lt;a&gt; 1", "b 2", "&lt;a&gt; 1"]
    with translation.override("es"):
        assert render("b") == "b 3"


def test_the_oldest_is_forgotten():
    render = renderer()
    for key in range(MAX_KEPT + 1):
        render(key)
    assert (render(1), render(0)) == ("1 2", f"0 {MAX_KEPT + 2}")
