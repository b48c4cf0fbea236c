"""The best use of some actions by a mech that stays where it is."""

from collections.abc import Iterator
from typing import NamedTuple

from rulebook.dials import Equipment
from rulebook.duel.attacks import Angle, Attack, attack_kind, size_up, takes_equipment
from rulebook.duel.autopilot.survey import Opening, Surveyor
from rulebook.duel.autopilot.worth import attack_worth, firepower, heat_cost, hit_odds, recoil_cost
from rulebook.duel.chart import BLOWS, INCH_SKILLS, SHOTS, Action
from rulebook.duel.equipment import OPTIONAL_EQUIPMENT, SECOND_ATTACKS
from rulebook.duel.legality import (
    action_cost,
    action_heat,
    gun_fault,
    helps,
    may_jury_rig,
    streak_can_lock,
)
from rulebook.duel.mech import Mech, Slot

LATER = 0.999  # of two equal plans, the one that does its good sooner


class Step(NamedTuple):
    action: Action
    worth: float = 0.0
    target: int | None = None
    slot: Slot | None = None
    using: tuple[Equipment, ...] = ()
    kills: float = 0.0
    attack: Attack | None = None


class Budget(NamedTuple):
    """What matters of the activation so far."""

    actions: int
    heat: int
    last: Action | None
    aimed: bool
    gained_heat: bool
    rigged: bool  # a Jury Rig is already planned


Volley = tuple[float, Step | None]  # the worth of the best sequence, and its first step


class Gunner:
    def __init__(self, surveyor: Surveyor) -> None:
        self.duel, self.me, self.temper = surveyor.duel, surveyor.me, surveyor.temper
        self.now = self.duel.activation_of(self.me)
        self.rivals = {rival.mech.seat: rival for rival in surveyor.rivals}
        me, now = self.me, self.now
        self.budget = Budget(
            now.actions_left, me.heat, now.last_action, now.aimed, now.gained_heat, False
        )
        self._costs = {act: action_cost(self.duel, me, act, now.used_repair) for act in Action}
        spent = {Equipment.PULSE: now.used_pulse, Equipment.RAPID_STRIKE: now.used_rapid_strike}
        self._optional = [
            item
            for item in OPTIONAL_EQUIPMENT
            if item in me.equipment and item is not Equipment.JUMP_JETS and not spent.get(item)
        ]
        mending = self.temper.mending if firepower(me) else 1.0
        self._jury_rig = mending * me.healable if may_jury_rig(self.duel, me) else 0.0
        self._ghosts = {me.heat: me}
        self._steps: dict[tuple[Opening, Action, int, bool], list[Step]] = {}
        self._volleys: dict[tuple[Opening | None, Budget, int], Volley] = {}

    def at_heat(self, heat: int) -> Mech:
        if heat not in self._ghosts:
            self._ghosts[heat] = self.me.copy()
            self._ghosts[heat].set_heat(heat)
        return self._ghosts[heat]

    def after(self, budget: Budget, action: Action, more_heat: int = 0) -> Budget:
        change = action_heat(self.duel, self.me, action, budget.last) + more_heat
        heat = max(0, min(budget.heat + change, self.me.most_heat))
        return Budget(
            budget.actions - self._costs[action] if heat < self.me.most_heat else 0,
            heat,
            action if self.duel.rules.chart[action].repeat_heat else None,
            budget.aimed or action is Action.AIM,
            budget.gained_heat or change > 0,
            budget.rigged or action is Action.JURY_RIG,
        )

    def affords(self, budget: Budget, action: Action) -> bool:
        return self._costs[action] <= budget.actions

    def heat_worth(self, budget: Budget) -> float:
        return -self.temper.heat * heat_cost(self.me, budget.heat, budget.gained_heat)

    def best(self, openings: list[Opening], budget: Budget, water: int) -> Volley:
        best = self.volley(None, budget, water)
        for opening in openings if budget.actions else ():
            volley = self.volley(opening, budget, water)
            if volley[0] > best[0]:
                best = volley
        return best

    def volley(self, opening: Opening | None, budget: Budget, water: int) -> Volley:
        key = opening if budget.actions else None, budget, water
        best = self._volleys.get(key)
        if best is None:
            best = self.heat_worth(budget), None
            for worth, step in self._sequences(opening, budget, water) if budget.actions else ():
                if worth > best[0] + 1e-9:
                    best = worth, step
            self._volleys[key] = best
        return best

    def _sequences(
        self, opening: Opening | None, budget: Budget, water: int
    ) -> Iterator[tuple[float, Step]]:
        """Each step that could come next, with the worth of the best that follows from it."""
        if opening:
            for action in (SHOTS if opening.guns else ()) + (BLOWS if opening.touching else ()):
                if not self.affords(budget, action):
                    continue
                for step in self._attacks(opening, action, budget.heat, budget.aimed):
                    rest = self.after_attack(budget, step)
                    idle = self.volley(None, rest, water)[0]
                    more = idle if action in INCH_SKILLS else self.volley(opening, rest, water)[0]
                    yield step.worth + idle + LATER * (1 - step.kills) * (more - idle), step
            if not budget.aimed and self._costs[Action.AIM] < budget.actions:
                rest = self.after(budget, Action.AIM)
                yield self.volley(opening, rest, water)[0] - 0.001, Step(Action.AIM)
        for action, worth, heat in (
            (Action.COOL, 0.0, 0),
            (Action.VENT, 0.001, -self.me.figures.vent - water),
            (Action.JURY_RIG, self._jury_rig, 0),
        ):
            useful = worth and not budget.rigged if action is Action.JURY_RIG else budget.heat
            if useful and self.affords(budget, action):
                rest = self.after(budget, action, heat)
                yield worth + self.volley(opening, rest, water)[0] - 0.002, Step(action)

    def after_attack(self, budget: Budget, step: Step) -> Budget:
        heat = 0
        for item in step.using:
            heat += self.me.most_heat if item is Equipment.ALPHA_STRIKE else item in SECOND_ATTACKS
        rest = self.after(budget, step.action, heat)
        return rest._replace(aimed=False) if rest.aimed else rest

    def _attacks(self, opening: Opening, action: Action, heat: int, aimed: bool) -> list[Step]:
        key = opening, action, heat, aimed
        if key not in self._steps:
            me = self.at_heat(heat)
            steps = self._shots if action in SHOTS else self._blows
            self._steps[key] = list(steps(me, opening, action, aimed))
        return self._steps[key]

    def _shots(self, me: Mech, opening: Opening, action: Action, aimed: bool) -> Iterator[Step]:
        target = self.rivals[opening.target].mech
        for slot, blind in opening.guns:
            if gun_fault(me, slot):
                continue
            for using in self.equipment_choices(action, slot):
                if streak_can_lock(target) if Equipment.STREAK_MISSILES in using else not blind:
                    yield self.appraise(me, target, action, slot, opening.angle, using, aimed)

    def _blows(self, me: Mech, opening: Opening, action: Action, aimed: bool) -> Iterator[Step]:
        rival, slot = self.rivals[opening.target], me.close_slot
        if not me.damage_shown(slot):
            return
        if action is not Action.SWEEP and (opening.target, True) not in opening.touching:
            return
        if action is Action.THROW and not rival.mech.weight.is_lighter_than(me.weight):
            return
        for using in self.equipment_choices(action, slot):
            step = self.appraise(me, rival.mech, action, slot, opening.angle, using, aimed)
            worth = step.worth
            for seat, faced in opening.touching:
                caught = action is Action.SWEEP or (faced and Equipment.FULL_STRIKE in using)
                if caught and seat != opening.target:
                    other = self.rivals[seat].mech
                    worth += self.appraise(me, other, action, slot, Angle(), using, aimed).worth
            if action in INCH_SKILLS and step.attack and me.shown.primary:
                worth += hit_odds(step.attack) * max(rival.worth_apart, -0.3)
            yield step._replace(worth=worth)

    def equipment_choices(self, action: Action, slot: Slot) -> list[tuple[Equipment, ...]]:
        """No optional equipment, each piece alone, and all of those that go together."""
        if not self._optional or not takes_equipment(self.duel, action):
            return [()]
        kind = attack_kind(self.me, action, slot)
        items = [item for item in self._optional if helps(item, action, kind)]
        if action in INCH_SKILLS:  # the target will be out of reach of a second blow
            items = [item for item in items if item is not Equipment.RAPID_STRIKE]
        mixed = tuple(i for i in items if i not in (Equipment.FLAMERS, Equipment.ALPHA_STRIKE))
        return [(), *[(item,) for item in items], *([mixed] if len(mixed) > 1 else [])]

    def appraise(
        self,
        me: Mech,
        target: Mech,
        action: Action,
        slot: Slot,
        angle: Angle,
        using: tuple[Equipment, ...],
        aimed: bool,
    ) -> Step:
        duel, shot = self.duel, action in SHOTS
        beacon = target.seat in self.now.beacons
        attack = size_up(duel, me, target, action, slot, angle, using, aimed, beacon)
        worth, kills = attack_worth(duel, attack)
        if not attack.awed and (Equipment.PULSE in using or Equipment.RAPID_STRIKE in using):
            again = action if shot else Action.STRIKE
            second = size_up(duel, me, target, again, slot, angle, using, second_pulse=shot)
            worth += (hit_odds(attack) - kills) * attack_worth(duel, second)[0]
        worth *= self.temper.shots if shot else self.temper.blows
        if not shot:
            worth -= recoil_cost(duel, me, attack)
        return Step(action, worth, target.seat, slot if shot else None, using, kills, attack)
