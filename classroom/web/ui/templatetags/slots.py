from typing import Any

from django import template
from django.utils.safestring import SafeString

from classroom.web.ui.slots import Panel, panels_in

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, **values: Any) -> SafeString:
    """Draw every panel that an app has registered for this place."""
    return SafeString("".join(panel(context, each) for each in panels_in(name, **values)))


@register.simple_tag(takes_context=True)
def panel(context: template.Context, shown: Panel | None) -> SafeString:
    """Draw one panel, as `{% include %}` would."""
    if not shown:
        return SafeString()
    assert context.template
    with context.push(**shown.context):
        return context.template.engine.get_template(shown.template).render(context)
