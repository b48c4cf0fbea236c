import pytest

from rulebook.campaign.abilities import Ability
from rulebook.campaign.house_rules import HouseRules
from rulebook.campaign.prices import check_afford, mech_price, repair_cost, trade_in_value
from rulebook.errors import RuleBroken
from rulebook.weight import WeightClass


@pytest.mark.parametrize(
    ("ability", "costs"), [(Ability.RICH, [6, 10, 14, 20]), (Ability.ACE_CREW, [4, 8, 12, 18])]
)
def test_repairs_go_by_class_and_an_ace_crew_saves_one_a_click(ability, costs):
    assert [repair_cost(weight, 2, ability, HouseRules()) for weight in WeightClass] == costs


def test_a_mech_costs_its_points_up_to_three_hundred():
    assert mech_price("Atlas", 300) == 300
    with pytest.raises(RuleBroken, match=r"301 points.*above 300"):
        mech_price("Atlas", 301)


def test_a_trade_in_rounds_down():
    assert trade_in_value(95) == 47


def test_a_debt_blocks_spending_but_not_a_deal_that_pays_out():
    check_afford("A trade", -20, "stones", "Vixen", -30)
    with pytest.raises(RuleBroken, match="costs 1 stone; Vixen has -30"):
        check_afford("A repair", 1, "stones", "Vixen", -30)
