from django import template

from classroom.web.ui import cards

register = template.Library()
register.simple_tag(cards.render_card, name="card_face")
register.simple_tag(cards.render_back, name="card_back")
register.simple_tag(cards.render_silhouette, name="silhouette")
register.simple_tag(cards.render_number_icon, name="number_icon")
