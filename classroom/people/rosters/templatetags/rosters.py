from django import template

from classroom.people.rosters.forms import pack

register = template.Library()
register.filter("packed", pack)
