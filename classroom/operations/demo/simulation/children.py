"""The demo class's roster."""

FIRST_NAMES = (
    "Amara", "Ben", "Camila", "Darius", "Elena", "Finn", "Grace", "Hassan", "Imani", "Jonah",
    "Kai", "Lucía", "Mateo", "Nora", "Owen", "Priya", "Quinn", "Rosa", "Sam", "Tessa", "Umar",
    "Violet", "Wyatt", "Yuna",
)  # fmt: skip
# From 0, for a child who needs a lot of help, to 1.
TALENTS = (
    0.9, 0.55, 0.7, 0.8, 1.0, 0.02, 0.75, 0.6, 0.85, 0.45, 0.65, 0.95, 0.7, 0.5, 0.06, 0.8, 0.6,
    0.04, 0.4, 0.65, 0.9, 0.55, 0.0, 0.75,
)  # fmt: skip
