"""What each skill does in a classic league, as a character sheet puts it."""

from rulebook.skills import Skill

FREE_CLICKS = {Skill.REPAIR: 1, Skill.TECH_WIZARD: 2}

EFFECTS = {
    Skill.REROLL: "Re-roll an attack or piloting roll.",
    Skill.REPAIR: "1 free click of repair after each match.",
    Skill.EXTRA_INITIATIVE: Skill.EXTRA_INITIATIVE.effect,
    Skill.DEFENSE: "Attackers need 1 more to hit.",
    Skill.COOL_SPRINT: "Running gives 1 less heat.",
    Skill.FREE_STAND_UP: "Standing up costs no MP.",
    Skill.THROW_INCH: "A charge moves its target 1 further.",
    Skill.PUSH_INCH: "A push moves its target 1 further.",
    Skill.HIT_BULL_RUSH: "Pushes need 1 less.",
    Skill.PILOTING: "Piloting skill is better by 1.",
    Skill.HIT_PUNCH: "Punches need 1 less.",
    Skill.HIT_STRIKE: "Kicks and clubs need 1 less.",
    Skill.HIT_CHARGE: "Charges need 1 less.",
    Skill.HIT_DFA: "Death from above needs 1 less.",
    Skill.MOVEMENT: "Walking MP is 1 higher.",
    Skill.REROLL_H2H: "Re-roll one physical attack's location.",
    Skill.HIT_QUICK_SHOT: "Weapons need 1 less after a run or a jump.",
    Skill.HIT_FIRE: "Weapons need 1 less when still or walking.",
    Skill.REROLL_ENERGY: Skill.REROLL_ENERGY.effect,
    Skill.REROLL_BALLISTIC: Skill.REROLL_BALLISTIC.effect,
    Skill.RANGE: "Every range bracket is 1 longer.",
    Skill.MINIMUM_RANGE: "Minimum range is 1 shorter.",
    Skill.ENERGY_DAMAGE: "The first energy hit each turn does 1 more.",
    Skill.BALLISTIC_DAMAGE: "The first ballistic or missile hit each turn does 1 more.",
    Skill.TECH_WIZARD: "2 free clicks of repair after each match.",
    Skill.WILD_CARD: "Borrow any one skill for a turn, once a match.",
    Skill.BLAZE: Skill.BLAZE.effect,
    Skill.AWE: Skill.AWE.effect,
    Skill.HEROIC: "A limb that fired may still make a physical attack.",
    Skill.DEADEYE: "Each weapon's or blow's first group does 1 more.",
}
