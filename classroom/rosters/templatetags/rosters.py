from django import template

from classroom.rosters.forms import pack

register = template.Library()
register.filter("packed", pack)
