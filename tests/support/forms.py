"""A page's forms, as a browser would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit


@dataclass
class Form:
    action: str
    fields: dict = field(default_factory=dict)
    """The values of each field, as the page has them."""
    choices: dict = field(default_factory=dict)
    """The values that each menu offers."""
    buttons: list = field(default_factory=list)
    """The fields that each button adds."""

    def send(self, client, **typed):
        return client.post(self.action, self.fields | typed)


class _Forms(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.form, self.menu = path, [], None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form" and attrs.get("method") == "post":
            self.form = Form(urljoin(self.path, attrs.get("action", "")).partition("#")[0])
            self.forms.append(self.form)
        elif self.form is None or "disabled" in attrs:
            return
        elif tag == "input" and name and attrs.get("type") != "file":
            if attrs.get("type") not in ("checkbox", "radio"):
                self.form.fields.setdefault(name, []).append(value)
            elif "checked" in attrs:
                self.form.fields.setdefault(name, []).append(value or "on")
        elif tag == "select":
            self.menu = name
        elif tag == "option" and value and self.menu:
            self.form.choices.setdefault(self.menu, []).append(value)
            if "selected" in attrs or self.menu not in self.form.fields:
                self.form.fields[self.menu] = [value]
        elif tag == "button" and "formaction" not in attrs:
            self.form.buttons.append({name: value} if name else {})

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def forms_in(response):
    parser = _Forms(response.request["PATH_INFO"])
    parser.feed(response.content.decode())
    return parser.forms


def form_on(client, page, action=None):
    """Fetches the page, and gives its first form that posts to `action`, or else to the page."""
    wanted = urlsplit(action or page).path
    return next(each for each in forms_in(client.get(page)) if urlsplit(each.action).path == wanted)
