from django import template

from classroom.web.ui import usa_cards

register = template.Library()
register.simple_tag(usa_cards.render_usa_card, name="usa_card")
register.simple_tag(usa_cards.render_usa_icon, name="usa_icon")
