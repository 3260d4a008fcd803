"""Compiles the `.jinja` templates, which are drawn after every move and so must be cheap.

Whatever does not depend on the move is done once, to the source: includes are pasted in, messages
are translated and indents are dropped. Messages are marked with Django's tags, so `makemessages`
finds them as it does in a page.
"""

import re
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from django.template import Engine
from django.utils import translation
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

COMMENT = re.compile(r"{#.*?#}", re.DOTALL)
INCLUDE = re.compile(r'{% include "([^"]+)" %}')
TRANSLATE = re.compile(r"""{% translate (["'])(.+?)\1 %}""")
BLOCK_TRANSLATE = re.compile(
    r"{% blocktranslate(?: with| count)?(?P<values>(?: \w+=\S+)*) %}(?P<text>.+?)"
    r"(?:{% plural %}(?P<plural>.+?))?{% endblocktranslate %}"
)
BLANK = re.compile(r"{{ (\w+) }}")
BEFORE_A_LONE_TAG = re.compile(r"\s*\n\s*(?={%[^%]*%}$)", re.MULTILINE)


class _QuickTemplate(Template):
    @classmethod
    def from_code(cls, *args: Any, **kwargs: Any) -> Template:
        template = super().from_code(*args, **kwargs)
        template.root_render_func.__globals__["escape"] = _escaped
        return template


class Templates(Environment):
    """One language's templates."""

    template_class = _QuickTemplate

    def __init__(self, language: str) -> None:
        super().__init__(
            loader=FileSystemLoader(Engine.get_default().dirs),
            autoescape=True,
            undefined=StrictUndefined,
        )
        self.language = language
        self.filters["counted"] = lru_cache(maxsize=512)(self._counted)

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        with translation.override(self.language):
            source = TRANSLATE.sub(lambda tag: translation.gettext(tag[2]), self._whole(source))
            source = BLOCK_TRANSLATE.sub(_translated_block, source)
        return re.sub(r"\s*\n\s*", " ", BEFORE_A_LONE_TAG.sub("", source))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every render copies these, and Jinja's own `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}

    def _whole(self, source: str) -> str:
        def included(tag: re.Match[str]) -> str:
            assert self.loader
            return self._whole(self.loader.get_source(self, tag[1])[0])

        return INCLUDE.sub(included, COMMENT.sub("", source)).strip()

    def _counted(self, count: int, singular: str, plural: str) -> Markup:
        with translation.override(self.language):
            return Markup(translation.ngettext(singular, plural, count) % {"counter": f"{count:d}"})


def _escaped(value: object) -> str:
    """The same text as `escape`, whose new `Markup` for each value is a third of a render."""
    if type(value) is str:
        return _escaped_text(value)
    if type(value) is SafeString:
        return value
    return str(value) if type(value) is int else escape(value)


_escaped_text = lru_cache(maxsize=4096)(escape)


def _translated_block(tag: re.Match[str]) -> str:
    """A plural's only blank is `counter`."""
    values = dict(pair.split("=", 1) for pair in tag["values"].split())
    message = _message(tag["text"])
    if tag["plural"]:
        return f"{{{{ ({values['counter']})|counted({message!r}, {_message(tag['plural'])!r}) }}}}"
    blanks = {name: f"{{{{ {values.get(name, name)} }}}}" for name in BLANK.findall(tag["text"])}
    return translation.gettext(message) % blanks


def _message(text: str) -> str:
    return BLANK.sub(r"%(\1)s", text.replace("%", "%%"))
