"""The Jinja environment for `.jinja` templates, which are drawn after every move.

Messages are marked with Jinja's i18n extension and looked up in Django's catalogs. For speed,
each language has its own environment, and work that is the same on every render is done once, when
a template is compiled.
"""

import re
from collections.abc import Callable, Iterator, MutableMapping
from enum import StrEnum
from functools import lru_cache
from typing import Any

from django.template import Engine
from django.utils import translation
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined, nodes
from jinja2.ext import Extension
from jinja2.visitor import NodeTransformer
from markupsafe import Markup, escape

COMMENT = re.compile(r"{#.*?#}", re.DOTALL)
LINE_BREAK = re.compile(r"\s*\n\s*")
BREAK_BEFORE_A_LONE_TAG = re.compile(r"\s*\n\s*(?={% (?!include)[^%]*%}$)", re.MULTILINE)
PLACEHOLDER = re.compile(r"%%|%\((\w+)\)s")


class Templates(Environment):
    """The templates in one language, whichever language is active.

    Every value that a template prints is escaped unless it is marked safe. `finalize` does this
    in place of `autoescape`, which builds a `Markup` for each value and so slows every render. The
    one difference is that the result of a macro or a block `set` needs `|safe`.
    """

    def __init__(self, language: str) -> None:
        super().__init__(
            loader=FileSystemLoader(Engine.get_default().dirs),
            extensions=["jinja2.ext.i18n", JoinLines],
            finalize=escape_value,
            undefined=StrictUndefined,
            auto_reload=False,
        )
        # Every render copies the globals, so drop those of Jinja's that are of no use here.
        for name in ("cycler", "dict", "joiner", "lipsum"):
            del self.globals[name]
        self.policies["ext.i18n.trimmed"] = True
        self.install_gettext_callables(  # type: ignore[attr-defined]
            gettext=_cached_lookup(translation.gettext, language),
            ngettext=_cached_lookup(translation.ngettext, language),
            pgettext=_cached_lookup(translation.pgettext, language),
            npgettext=_cached_lookup(translation.npgettext, language),
        )
        self.filters["inlined_plural"] = lru_cache(maxsize=1024, typed=True)(self._plural)

    def compile(self, source: str | nodes.Template, *args: Any, **kwargs: Any) -> Any:
        tree = self.parse(source, *args[:2]) if isinstance(source, str) else source
        return super().compile(Inliner(self).visit(tree).set_environment(self), *args, **kwargs)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a plain dict. Every render copies it, and Jinja's `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}

    def _plural(self, count: int, singular: str, plural: str, name: str) -> SafeString:
        ngettext: Any = self.globals["ngettext"]
        return SafeString(ngettext(singular, plural, count) % {name: count})


class JoinLines(Extension):
    """Drops line breaks and indents, which would otherwise be sent with every move."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = COMMENT.sub("", source).strip()
        return LINE_BREAK.sub(" ", BREAK_BEFORE_A_LONE_TAG.sub("", source))


class Inliner(NodeTransformer):
    """Puts included templates and translated messages into a template before it is compiled.

    This only saves time. Whatever it leaves alone, Jinja does on each render.
    """

    def __init__(self, environment: Environment) -> None:
        self.environment = environment

    def visit_Include(self, node: nodes.Include) -> nodes.Node:  # noqa: N802
        match node:
            case nodes.Include(
                template=nodes.Const(value=str(name)), with_context=True, ignore_missing=False
            ):
                assert self.environment.loader
                source, filename, _ = self.environment.loader.get_source(self.environment, name)
                return nodes.Scope(self.visit(self.environment.parse(source, name, filename)).body)
        return node

    def visit_Output(self, node: nodes.Output) -> nodes.Node:  # noqa: N802
        node.nodes = [part for child in node.nodes for part in self._translated(child)]
        return node

    def _translated(self, node: nodes.Expr) -> list[nodes.Expr]:
        match node:
            case nodes.Mod(
                left=nodes.MarkSafeIfAutoescape(
                    expr=nodes.Call(node=nodes.Name(name="ngettext"), args=[one, many, count])
                ),
                right=nodes.Dict(items=[only]),
            ) if only.value == count:
                # A plural whose one value is its count can be cached whole.
                arguments = [one, many, only.key]
                return [nodes.Filter(count, "inlined_plural", arguments, [], None, None)]
            case nodes.Mod(left=message, right=nodes.Dict(items=pairs)):
                if text := self._look_up(message):
                    return list(_fill(text, {pair.key.as_const(): pair.value for pair in pairs}))
            case _ if text := self._look_up(node):
                return [nodes.TemplateData(text)]
        return [node]

    def _look_up(self, node: nodes.Expr) -> str | None:
        """The translation, if the node is a call of gettext or pgettext with literal arguments."""
        match node:
            case nodes.MarkSafeIfAutoescape(expr=call):
                return self._look_up(call)
            case nodes.Call(node=nodes.Name(name="_" | "gettext" | "pgettext" as name), args=args):
                if all(isinstance(arg, nodes.Const) for arg in args):
                    lookup: Any = self.environment.globals["gettext" if name == "_" else name]
                    return str(lookup(*(arg.as_const() for arg in args)))
        return None


def escape_value(value: object) -> str:
    """The same text as `markupsafe.escape`, but quicker for the commonest types."""
    if type(value) is str:
        return _escape_text(value)
    if type(value) is int:
        return f"{value}"
    if type(value) is SafeString or type(value) is Markup:
        # A plain `str` is quicker than a subclass for Jinja to convert and join.
        return str.__str__(value)
    return _escape_text(value.value) if isinstance(value, StrEnum) else escape(value)


@lru_cache(maxsize=4096)
def _escape_text(text: str) -> str:
    return str(escape(text))


def _cached_lookup(lookup: Callable[..., str], language: str) -> Callable[..., Markup]:
    """Messages may hold tags, so they are `Markup`, which escapes the values put into it."""

    @lru_cache(maxsize=1024)
    def translate(*args: str | int) -> Markup:
        with translation.override(language):
            return Markup(lookup(*args))

    return translate


def _fill(message: str, values: dict[str, nodes.Expr]) -> Iterator[nodes.Expr]:
    """Split a message into its text and the expressions for its placeholders."""
    for index, part in enumerate(PLACEHOLDER.split(message)):
        if index % 2 == 0:
            yield nodes.TemplateData(part)
        else:
            yield values[part] if part else nodes.TemplateData("%")
