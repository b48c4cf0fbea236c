from arenas.models import MatchType
from arenas.qualification import arenas_of


def test_a_league_starts_with_five_arenas(store):
    assert [
        (a.name, a.classes, a.least_fame, a.purse_percent) for a in arenas_of(store.league)
    ] == [
        ("Ishiyama", ["light"], 0, 100),
        ("The Jungle", ["light", "medium"], 0, 150),
        ("The Factory", ["medium", "heavy"], 15, 250),
        ("Boreal Reach", ["heavy", "assault"], 30, 350),
        ("Steiner Coliseum", ["heavy", "assault"], 50, 400),
    ]


def test_a_league_starts_with_three_purses(store):
    def row(kind):
        lists = (" ".join(map(str, each)) for each in (kind.stones, kind.experience, kind.fame))
        return " | ".join([kind.slug, f"{kind.least_field}-{kind.most_field}", *lists])

    assert [row(kind) for kind in MatchType.objects.all()] == [
        "standard | 3-8 | 60 45 40 35 30 30 25 25 | 12 10 8 7 6 5 4 3 | 10 6 4 3 2 1 1 0",
        "prize | 4-8 | 150 90 70 55 45 40 35 30 | 30 15 12 10 8 6 5 4 | 30 18 12 8 5 3 2 1",
        "grudge | 2-2 | 40 20 | 8 4 | 6 0",
    ]
