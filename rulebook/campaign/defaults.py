"""The arenas and purses that a league starts with."""

# slug, name, classes, least fame, share of the purse's stones
ARENAS = (
    ("ishiyama", "Ishiyama", ["light"], 0, 100),
    ("the-jungle", "The Jungle", ["light", "medium"], 0, 150),
    ("the-factory", "The Factory", ["medium", "heavy"], 15, 250),
    ("boreal-reach", "Boreal Reach", ["heavy", "assault"], 30, 350),
    ("steiner-coliseum", "Steiner Coliseum", ["heavy", "assault"], 50, 400),
)

# slug, least field, most field, then stones, experience and fame by place
MATCH_TYPES = (
    (
        "standard",
        3,
        8,
        [60, 45, 40, 35, 30, 30, 25, 25],
        [12, 10, 8, 7, 6, 5, 4, 3],
        [10, 6, 4, 3, 2, 1, 1, 0],
    ),
    (
        "prize",
        4,
        8,
        [150, 90, 70, 55, 45, 40, 35, 30],
        [30, 15, 12, 10, 8, 6, 5, 4],
        [30, 18, 12, 8, 5, 3, 2, 1],
    ),
    ("grudge", 2, 2, [40, 20], [8, 4], [6, 0]),
)
PRIZE = "prize"
