"""Where the atlas is open, and so which facts are on the screen."""

from dataclasses import dataclass

from django.db import models
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from geography.atlas import load_atlas
from geography.facts import Skill, facts_about


class Tab(models.TextChoices):
    AMERICANA = "americana", _("Famous for")
    NEIGHBORS = "neighbors", _("Neighbors")
    FACTS = "facts", _("Facts")


SKILLS_ALWAYS_SHOWN = (Skill.CAPITAL, Skill.LOCATION, Skill.SHAPE, Skill.POSTAL)
SKILLS_IN_TAB = {
    Tab.AMERICANA: (),
    Tab.NEIGHBORS: (Skill.BORDER,),
    Tab.FACTS: (Skill.STATEHOOD, Skill.SIZE, Skill.POPULATION),
}


@dataclass(frozen=True, slots=True)
class Bookmark:
    state: str
    """A postal code, or "" before the child has picked a state."""
    tab: Tab
    is_whole_map: bool

    @classmethod
    def from_query(cls, query: QueryDict) -> "Bookmark":
        """Unknown values are dropped, so a mistyped address still opens the atlas."""
        state, tab = query.get("state", "").upper(), query.get("tab", "")
        return cls(
            state if state in load_atlas() else "",
            Tab(tab) if tab in Tab.values else Tab.AMERICANA,
            query.get("zoom") == "all",
        )

    @property
    def query(self) -> dict[str, str]:
        zoom = "all" if self.is_whole_map else "set"
        return {"state": self.state, "tab": self.tab.value, "zoom": zoom}

    @property
    def facts_shown(self) -> list[str]:
        skills = (*SKILLS_ALWAYS_SHOWN, *SKILLS_IN_TAB[self.tab]) if self.state else ()
        return [fact for skill in skills for fact in facts_about(skill, [self.state])]
