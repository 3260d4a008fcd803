"""How much each kind of observation says about recall."""

from classroom.learning.models import Observation
from classroom.learning.recall.state import Evidence
from geography.facts import Skill

# A child may let a match pass on purpose, or not notice it.
MISSED_MATCH_WEIGHT = 0.25
# Playing the higher card may only mean that it was the card in hand.
STATEHOOD_CLAIM_WEIGHT = 0.3


def evidence_of(observation: Observation) -> Evidence:
    weight = 0.0 if observation.hinted else _weight(observation.source, observation.fact)
    at = observation.observed_at.timestamp()
    return Evidence(at, observation.shows_knowledge, observation.choices, weight)


def _weight(source: str, fact: str) -> float:
    if source == Observation.Source.MISSED_MATCH:
        return MISSED_MATCH_WEIGHT
    if source == Observation.Source.CLAIM and fact.startswith(Skill.STATEHOOD):
        return STATEHOOD_CLAIM_WEIGHT
    return 1.0
