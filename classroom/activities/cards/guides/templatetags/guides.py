"""Template tags for the rules sheets."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from classroom.activities.cards.games.made_in_usa.cards import render_usa_card
from classroom.activities.cards.guides.arranging import card
from classroom.activities.cards.tables.boards.deck import face_with
from classroom.activities.cards.tables.boards.options import OPTION_WORDS
from classroom.activities.cards.tables.templatetags.boards import card_layout
from classroom.learning.sets.selectors import name_of
from classroom.web.ui.cards import render_card
from games.engine.setup import Options
from games.rules.made_in_usa.cards import CARDS, Wind
from games.rules.options import FOCUS, HIDDEN_CAPITALS, HIDDEN_NEIGHBORS, is_on

register = template.Library()


@register.simple_tag(takes_context=True)
def example_card(context: template.Context, spec: str, mark: str = "") -> SafeString:
    """`OH/Austin`, a wild, `stars-7` or `headwind`. `mark` rings a part, such as `guest`."""
    if spec in CARDS:
        face = render_usa_card(CARDS[spec])
    elif spec in tuple(Wind):
        face = render_usa_card(Wind(spec))
    else:
        # Open during play, the rules must not show what the table's own cards hide.
        options = context.get("table_options") or {}
        capital, neighbors = (
            not is_on(HIDDEN_CAPITALS, options),
            not is_on(HIDDEN_NEIGHBORS, options),
        )
        hidden = face_with(card_layout(context), capital=capital, neighbors=neighbors)
        face = render_card(card(spec), hidden)
    return format_html('<span class="example" data-mark="{}">{}</span>', mark, face)


@register.filter
def option_lines(options: Options) -> list[tuple[str, str]]:
    """The name and effect of each option that is on. A score to reach is told with the ending."""
    lines = [
        (str(name), str(effect))
        for key, (name, effect) in OPTION_WORDS.items()
        if options.get(key) is True
    ]
    if isinstance(focus := options.get(FOCUS.key), tuple) and focus:
        effect = _("The deck holds only %(count)d of the states.") % {"count": len(focus)}
        lines.append((name_of(focus) or _("States"), effect))
    return lines
