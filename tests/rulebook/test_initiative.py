import pytest

from rulebook.dice import TableDice
from rulebook.initiative import roll_initiative


@pytest.mark.parametrize(
    ("lowest_first", "faces", "order"),
    [
        (False, [1, 2, 6, 2, 1, 1, 2], [2, 3, 1, 4]),
        (True, [1, 2, 6, 2, 1, 1, 2], [4, 1, 3, 2]),
        # 1 and 2 are level on 6, and again on 4; 3 and 4 are level on 3. The front tie goes first.
        (False, [3, 3, 6, 1, 1, 1, 3, 4, 4, 2, 5, 6, 1], [2, 1, 3, 4]),
        (True, [3, 3, 6, 1, 1, 1, 3, 4, 4, 2, 5, 6, 1], [3, 4, 2, 1]),
    ],
)
def test_pools_are_summed_and_ties_roll_off_until_apart(lowest_first, faces, order):
    dice = TableDice(faces)

    assert order == roll_initiative(
        {1: 2, 2: 1, 3: 3, 4: 1},
        lambda seat, count: [dice.roll() for _ in range(count)],
        lambda seats: [dice.roll() for _ in seats],
        lowest_first=lowest_first,
    )
    dice.check_all_used()
