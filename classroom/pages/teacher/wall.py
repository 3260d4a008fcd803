"""What the projector may say of a table. Scores would show who is last."""

from dataclasses import dataclass

from classroom.activities.cards.tables.models import Seat, Table


@dataclass(frozen=True)
class TableOnTheWall:
    table: Table
    seats: list[Seat]

    @property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.place == 1]

    @property
    def is_tie(self) -> bool:
        """Naming everyone but one child would name the last."""
        return len(self.winners) >= max(2, len(self.seats) - 1)
