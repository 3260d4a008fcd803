"""`{% memo a b %}…{% endmemo %}` renders its body once for each set of values and language.

Most of a board is the same from one move to the next, and from seat to seat. The values must be
hashable and must be all that the body reads. Django's `{% cache %}` would cost more than it saves,
since it hashes its keys as text and pickles the result.
"""

import threading
from collections import OrderedDict

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()

MAX_KEPT = 512


class MemoNode(template.Node):
    def __init__(self, values: list[FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist
        self._kept: OrderedDict[tuple[object, ...], str] = OrderedDict()
        self._lock = threading.Lock()

    def render(self, context: template.Context) -> str:
        key = (get_language(), *(value.resolve(context) for value in self.values))
        html = self._kept.get(key)
        if html is None:
            html = " ".join(self.nodelist.render(context).split())
            with self._lock:
                self._kept[key] = html
                if len(self._kept) > MAX_KEPT:
                    self._kept.popitem(last=False)
        return html


@register.tag
def memo(parser: Parser, token: Token) -> MemoNode:
    values = [parser.compile_filter(value) for value in token.split_contents()[1:]]
    nodelist = parser.parse(("endmemo",))
    parser.delete_first_token()
    return MemoNode(values, nodelist)
