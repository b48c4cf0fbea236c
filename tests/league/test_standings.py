from league.standings import Standing, pilot_standings, ranked, stable_standings


def test_wins_then_kills_break_a_tie_on_fame():
    rows = [
        Standing("a", 5, 0, 9),
        Standing("b", 5, 1, 0),
        Standing("c", 5, 1, 1),
        Standing("d", 6),
    ]
    assert [row.of for row in ranked(rows)] == list("dcba")


def test_level_pilots_share_a_rank_and_a_stable_sums_its_pilots(store):
    a, b = store.pilots("A", "B", stable="Skye")
    c, d = store.pilots("C", "D", stable="Lion City")
    store.pilot("Unpaid", paid=None)
    store.play([b, c], card="grudge")
    store.play([a, d], card="grudge")
    rows = pilot_standings(store.league.current_season())
    assert [(row.of, row.rank) for row in rows] == [(a, 1), (b, 1), (c, 3), (d, 3)]
    assert [(s.of.name, s.fame, s.wins, s.matches) for s in stable_standings(rows)] == [
        ("Skye", 12, 2, 2),
        ("Lion City", 0, 0, 2),
    ]
