"""Whether a name without a comma ends in two Spanish surnames. The list is model-written."""

import re
from collections.abc import Sequence

from classroom.people.rosters.names import fold
from classroom.people.rosters.parsing import is_spanish_first_name

# Those that end in -ez need no listing. Those that are often middle names are left off.
_COMMON = """
acevedo acosta aguilar aguirre alvarado andrade arias arroyo avila ayala barrera bautista beltran
bermudez blanco bonilla bravo cabrera calderon camacho campos cano cardenas carrillo castaneda
castellanos castillo castro cervantes colon contreras cordova cortes cruz delgado diaz duarte duran
escobar espinosa espinoza estrada ferrer figueroa flores fuentes gallegos galvan garcia garza gil
gonzales guerra guerrero guevara guzman herrera hidalgo huerta ibarra iglesias leon lozano lugo
macias maldonado marin medina mejia mendoza mercado meza molina montes montoya mora morales moreno
munoz navarro nieto nieves ocampo ochoa orozco ortega ortiz osorio pacheco padilla palacios paredes
pena pineda ponce portillo quintana quintero quiroz ramos rangel reyes rios rivas rivera robles
rocha rojas romero rosado rosales rubio ruiz salas salazar salinas sandoval santana santos sanz
serrano silva solis sosa soto tapia torres trevino trujillo valdes valencia valenzuela varela vargas
vega vera villa villalobos villanueva villarreal zamora zavala zuniga
"""
_SURNAMES = frozenset(_COMMON.split())
_SPANISH_ENDING = re.compile(r"(?:[ao]s?|al|ar|[dlnrt]es)$")
# As in the middle names Olivia, Ella, Thomas and Charles.
_ENGLISH_ENDING = re.compile(
    r"(?:ia|ella|anna|ina|a[hy]a|yla|[^e]ra|tha|mma|va|omas|[og]las|[ry]les|iles|heo)$"
)


def may_end_in_two(words: Sequence[str], *, is_spanish_list: bool) -> bool:
    """Whether to let nameparser look for two. It rules out "Luis García" by itself."""
    if len(words) < 3:
        return False
    if any(map(is_common, words[1:-1])):
        return True
    signs = is_common(words[-1]) + is_spanish_first_name(fold(words[0]))
    before = fold(words[-2])
    sounds_spanish = bool(_SPANISH_ENDING.search(before)) or not words[-2].isascii()
    if is_spanish_list:
        return bool(signs or sounds_spanish)
    return bool(signs and sounds_spanish and not _ENGLISH_ENDING.search(before))


def is_common(word: str) -> bool:
    word = fold(word)
    return word in _SURNAMES or (len(word) > 4 and word.endswith("ez"))
