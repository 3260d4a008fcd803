def seat_channel(table_id: int, seat_index: int) -> str:
    return f"seat:{table_id}:{seat_index}"
