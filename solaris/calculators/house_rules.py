"""The calculators of the MechWarrior house rules."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar

from rulebook.roleplay.house_rules import attacks, rolls, tables
from rulebook.roleplay.house_rules.attacks import MOST_MODIFIER, MOST_NUMBER, Attack, Need
from rulebook.roleplay.house_rules.rolls import Nerve
from rulebook.roleplay.house_rules.tables import Aim, Cover
from rulebook.steps import Line, Tray
from solaris.calculators.base import Answer, Calculator, Chart, Rolled
from solaris.calculators.classic.shared import signed
from solaris.calculators.questions import Number, OneOf, Section, Tick, worded

NERVES = {nerve: nerve.label for nerve in Nerve}
SIZES = {size: f"{size}\n{example}" for size, example in tables.SIZE_EXAMPLES.items()}
NERVE = OneOf("nerve", "In combat", NERVES, default=Nerve.ORDINARY)
TACTICS = Number("tactics", "Tactics", MOST_MODIFIER, -MOST_MODIFIER)
OWN = (
    Number("skill", "Skill bonus", MOST_MODIFIER, -MOST_MODIFIER),
    Number("wounds", "Wound penalty", MOST_MODIFIER),
    Number("other", "Other modifiers", MOST_MODIFIER, -MOST_MODIFIER),
)
AIM = (
    OneOf("aim", "Aim", worded(Aim), default=Aim.CENTRE_MASS),
    Number("called", "Modifier, if elsewhere", MOST_MODIFIER, -MOST_MODIFIER),
)
HANDS = Section(
    "Two weapons and the off hand",
    (
        Tick("two_weapons", "One of two attacks"),
        Tick("off_hand", "Off hand"),
        Tick("ambidextrous", "Ambidextrous"),
    ),
)
EVADING = OneOf("evading", "Evading, with cover", {None: "Not evading"} | worded(Cover))
DICE = "Two d6 (three with Combat Sense or Paralysis), then each d8."


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"


def _odds(chance: Fraction) -> dict[str, object]:
    return {"chance": float(chance), "exact_chance": str(chance)}


class Roll(Calculator):
    slug = "roll"
    title = "Roll and initiative"
    blurb = "2d6 and an open-ended d8, with the count that it acts on"
    dice = DICE
    sides = rolls.OPEN
    sections: ClassVar[tuple[Section, ...]] = (
        Section(
            "",
            (
                Number("tactics", TACTICS.label, TACTICS.most, TACTICS.least, needed=True),
                NERVE,
                Number("number", "Target number, if any", MOST_NUMBER, default=None),
            ),
        ),
        Section("Skill, wounds and other modifiers", OWN),
    )

    def own_modifiers(self) -> list[attacks.Term]:
        return attacks.own_modifiers(self.given.skill, self.given.wounds, self.given.other)

    def need(self) -> Need | None:
        if self.given.number is None:
            return None
        return Need.of(("Target number", self.given.number), *self.own_modifiers())

    def answer(self) -> Answer:
        if (need := self.need()) is None:
            return Answer(f"{self.given.nerve.sixes}d6 + d8", "An 8 rolls again, and adds")
        chance = need.chance(self.given.nerve)
        figures = {"target_number": need.total, **_odds(chance)}
        return Answer(f"Needs {need.total}", _percent(chance), need.lines, (), figures)

    def throw(self, tray: Tray) -> Rolled:
        roll = rolls.roll(tray, "the roll", self.given.nerve)
        count = roll.initiative(self.given.tactics)
        headline = f"Total {roll.total}, initiative {count}"
        figures: dict[str, object] = {"total": roll.total, "initiative": count}
        lines = [Line(headline, roll.faces)]
        if need := self.need():
            margin = roll.total - need.total
            figures |= {"margin": margin, "success": margin >= 0}
            headline = f"{'Made' if margin >= 0 else 'Failed'} by {abs(margin)}, initiative {count}"
        return Rolled(headline, lines, figures)

    def charts(self) -> Iterable[Chart]:
        yield Chart(
            "Chance of reaching a number",
            ("Number", *NERVES.values()),
            [
                (number, *(_percent(rolls.chance(number, nerve)) for nerve in Nerve))
                for number in range(4, 27, 2)
            ],
        )


class Shot(Calculator):
    slug = "shot"
    title = "Shot"
    blurb = "Centre mass, called shots, bursts, two weapons, evasion and vehicles"
    dice = DICE
    sides = rolls.OPEN
    sections: ClassVar[tuple[Section, ...]] = (
        Section(
            "",
            (
                Number("number", "Target number", MOST_NUMBER, default=10, needed=True),
                TACTICS,
                *OWN,
                NERVE,
                EVADING,
            ),
        ),
        Section("Called shot", AIM),
        Section(
            "Burst",
            (
                Tick("burst", "This attack is a burst"),
                Number("burst_penalty", "Burst penalty", MOST_MODIFIER, hint="Of both weapons."),
            ),
        ),
        HANDS,
        Section("Vehicles", (OneOf("size", "Size", {None: "A person"} | SIZES),)),
    )

    def attack(self) -> Attack:
        given = vars(self.given)
        return Attack(**{name: given[name] for name in vars(Attack()) if name in given})

    def base(self, defence: int | None) -> list[attacks.Term]:
        return [("Target number", self.given.number)]

    def defender(self) -> Nerve | None:
        return None

    def need(self, defence: int | None = None) -> Need:
        own = attacks.own_modifiers(self.given.skill, self.given.wounds, self.given.other)
        return Need.of(*self.base(defence), *self.attack().modifiers(), *own)

    def answer(self) -> Answer:
        need, defender = self.need(), self.defender()
        chance = need.chance(self.given.nerve, defender)
        headline = f"Needs the defence {need.total:+}" if defender else f"Needs {need.total}"
        figures = {"lead" if defender else "target_number": need.total, **_odds(chance)}
        return Answer(headline, _percent(chance), need.lines, (), figures)

    def throw(self, tray: Tray) -> Rolled:
        roll = rolls.roll(tray, "the attack", self.given.nerve)
        count = roll.initiative(self.given.tactics)
        lines, defence = [Line(f"The attack: {roll.total}, initiative {count}", roll.faces)], None
        if defender := self.defender():
            guard = rolls.roll(tray, "the defence", defender)
            defence = guard.total
            lines.append(Line(f"The defence: {defence}", guard.faces))
        margin = roll.total - self.need(defence).total
        hit = margin >= 0
        location = self.attack().location(margin) if hit else None
        headline = f"Hit: {location or 'the judge says where'}" if hit else f"Miss by {-margin}"
        figures = {"total": roll.total, "initiative": count, "margin": margin}
        return Rolled(headline, lines, figures | {"hit": hit, "location": location})

    def charts(self) -> Iterable[Chart]:
        rows = [
            ("Centre mass: chest on an even margin, abdomen on an odd", 0),
            ("Called to the chest or abdomen", tables.CALLED_TORSO),
            ("Each of two attacks", tables.TWO_WEAPONS),
            ("Off hand, unless ambidextrous", tables.OFF_HAND),
            *((f"Evading, {cover} cover", amount) for cover, amount in tables.EVASION.items()),
            *((f"{size}: {tables.SIZE_EXAMPLES[size]}", tn) for size, tn in tables.SIZES.items()),
        ]
        yield Chart("Modifiers", ("When", "Modifier"), [(when, signed(tn)) for when, tn in rows])


class Melee(Shot):
    slug = "melee"
    title = "Melee"
    blurb = "A blow at someone who defends, or who does not"
    dice = f"{DICE} The attacker's come first, then the defender's."
    sections = (
        Section(
            "",
            (
                Number("strength", "Target's STR", MOST_NUMBER, default=5, needed=True),
                Number("reflexes", "Target's REF", MOST_NUMBER, default=5, needed=True),
                TACTICS,
                *OWN,
                NERVE,
                EVADING,
            ),
        ),
        Section(
            "Defence",
            (
                Tick("defending", "The target defends"),
                Number("target_skill", "Their skill bonus", MOST_MODIFIER, -MOST_MODIFIER),
                Number("target_wounds", "Their wound penalty", MOST_MODIFIER),
                OneOf("target_nerve", "They have", NERVES, default=Nerve.ORDINARY),
            ),
        ),
        Section("Called blow", AIM),
        HANDS,
    )

    def base(self, defence: int | None) -> list[attacks.Term]:
        given = self.given
        if given.defending:
            return attacks.defended(given.target_skill, given.target_wounds, defence)
        return [attacks.undefended(given.strength, given.reflexes)]

    def defender(self) -> Nerve | None:
        return Nerve(self.given.target_nerve) if self.given.defending else None


class HeavyArmour(Calculator):
    slug = "heavy-armour"
    title = "Heavy armour"
    blurb = "What is left of a hit on a mech or an armoured vehicle"
    sections = (
        Section(
            "",
            (
                Number("ap", "AP", attacks.MOST_AP, default=5, needed=True),
                Number("df", "Damage factor", attacks.MOST_DAMAGE, default=40, needed=True),
            ),
        ),
    )

    def answer(self) -> Answer:
        ap, factor = self.given.ap, self.given.df
        left = tables.through_heavy_armour(ap, factor)
        lines = [("Damage factor", factor), (f"AP {ap}", tables.heavy_armour_modifier(ap))]
        return Answer(f"Damage factor {left}", lines=lines, figures={"df": left})

    def charts(self) -> Iterable[Chart]:
        weakest = min(tables.HEAVY_ARMOUR)
        rows = [
            (f"Up to {ap}" if ap == weakest else ap, signed(amount))
            for ap, amount in tables.HEAVY_ARMOUR.items()
        ]
        yield Chart("Heavy armour", ("AP", "Damage factor"), rows)


class Movement(Calculator):
    slug = "movement"
    title = "Movement"
    blurb = "A rate from the parent rulebook, halved, and what a jump pack has left"
    sections = (
        Section(
            "",
            (
                Number("rate", "Metres in the old rules", attacks.MOST_METRES, default=10),
                Number("fuel", "Jump pack fuel", attacks.MOST_FUEL),
            ),
        ),
    )

    def answer(self) -> Answer:
        metres, jumps = tables.halved(self.given.rate), self.given.fuel // tables.JUMP_FUEL
        aside = f"Jumps left: {jumps}" if self.given.fuel else ""
        return Answer(f"{metres:g} m", aside, figures={"metres": metres, "jumps": jumps})

    def charts(self) -> Iterable[Chart]:
        rows = [
            ("Farthest", f"{tables.JUMP_METRES} m"),
            ("Highest", f"{tables.JUMP_CEILING} m"),
            ("Fuel", tables.JUMP_FUEL),
        ]
        yield Chart("Jump packs", ("One jump", "Figure"), rows)
