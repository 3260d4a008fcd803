from django import template

from classroom.activities.cards.games.made_in_usa import cards

register = template.Library()
register.simple_tag(cards.render_usa_card, name="usa_card")
register.simple_tag(cards.render_usa_icon, name="usa_icon")
