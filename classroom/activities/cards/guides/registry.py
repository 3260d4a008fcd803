from classroom.activities.cards.tables.boards.registry import BOARDS

GUIDES = {key: board.guide for key, board in BOARDS.items()}
