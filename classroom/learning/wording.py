from django.utils.translation import gettext as _

from geography.atlas import load_atlas
from geography.facts import Skill, parse_fact


def truth_of(fact: str) -> str:
    """The true sentence about a fact."""
    skill, codes = parse_fact(fact)
    state, *others = (load_atlas()[code] for code in codes)
    if skill is Skill.CAPITAL:
        return _("%(city)s is the capital of %(state)s.") % {
            "city": state.capital,
            "state": state.name,
        }
    names = {"state": state.name, "other": others[0].name}
    if others[0].code in state.neighbors:
        return _("%(state)s touches %(other)s.") % names
    return _("%(state)s doesn’t touch %(other)s.") % names
