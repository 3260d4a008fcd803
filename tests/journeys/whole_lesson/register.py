"""A made-up class."""

from tests.support.http_people import query

IN_BROWSERS = ["Ava Miller", "José Peña", "Linh Nguyễn"]
OVER_HTTP = [
    *("Ava Moore", "Ben Okafor", "Cora Diaz", "Dev Patel", "Eli Stone", "Faith Young", "Gus Lund"),
    *("Hana Sato", "Ian O'Brien", "Jade Wu", "Kofi Mensah", "Lucy Hart", "Mateo Ruiz", "Nia Bell"),
    *("Omar Aziz", "Pia Rossi", "Quinn Fox", "Rosa Vega", "Sam Reed", "Tess Cole", "Uma Rao"),
    *("Vic Novak", "Wren Ames", "Xavi Soler", "Yara Haddad"),
]
ABSENT = "Zoe Park"


def pupils_of(server):
    """Each child's enrollment id, full name and name on screen, by full name."""
    roster = query(
        server,
        "SELECT e.id, first_name || ' ' || last_name, display_name FROM rosters_enrollment e"
        " JOIN rosters_student s ON s.id = student_id",
    )
    return {row[1]: row for row in roster}
