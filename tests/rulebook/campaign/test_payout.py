from rulebook.campaign.abilities import bonus_to_date
from rulebook.campaign.payout import Outcome, Purse, Stake, places, winnings
from rulebook.exits import Exit

PURSE = Purse([61, 45, 40], [12, 10, 8], [10, 6, 4], is_prize=True)
STAKES = {1: Stake(95, loaner=True), 2: Stake(88), 3: Stake(69)}


def test_the_first_out_of_six_takes_sixth_place():
    assert places([Outcome(2, Exit.EJECTED, 1)], field=6) == {2: 6}


def test_a_bonus_keeps_its_fractions():
    assert [bonus_to_date(base) for base in (5, 9, 12, 19, 20)] == [0, 0, 1, 1, 2]


def test_an_arena_scales_only_the_stones_and_rounds_down():
    assert PURSE.at_percent(150).by_place[1] == (67, 10, 6)


def test_leaving_before_first_blood_earns_no_purse():
    owed = winnings([Outcome(3, Exit.EJECTED, 0, before_first_blood=True)], STAKES, PURSE)[3]
    assert (owed.stones, owed.experience, owed.fame) == (0, 0, 0)


def test_the_loaner_halves_the_purses_stones_and_nothing_else():
    outcomes = [
        Outcome(3, Exit.DESTROYED, 9, by=1),
        Outcome(2, Exit.EJECTED, 6),
        Outcome(1, Exit.SURVIVED, 0),
    ]
    owed = winnings(outcomes, STAKES, PURSE)
    assert (owed[1].stones, owed[1].experience, owed[1].bounties) == (30, 12, {3: 6})
    assert [seat for seat in owed if owed[seat].may_order_legendary] == [1]
