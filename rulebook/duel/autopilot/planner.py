"""Weighing whole activations, to choose the next action.

A plan is a volley, a move and a volley in either order, or a rush. Only its first action is
taken; the rest is planned afresh when the dice have spoken.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rulebook.dials import Equipment, HeatEffect
from rulebook.duel.attacks import angle_on
from rulebook.duel.autopilot.moves import QUARRIES, Move, moves_for, ring
from rulebook.duel.autopilot.survey import Surveyor
from rulebook.duel.autopilot.temper import temper_of
from rulebook.duel.autopilot.volleys import Budget, Gunner, Step
from rulebook.duel.autopilot.worth import hit_odds
from rulebook.duel.chart import ATTACKS, MOVES, RUSHES, Action
from rulebook.duel.combat import shove_inches
from rulebook.duel.geometry import Point, distance, heading
from rulebook.duel.legality import action_faults, allowance, break_away_needs
from rulebook.duel.mech import CONTACT, Mech
from rulebook.duel.movement import slide, walk
from rulebook.duel.orders import Act
from rulebook.duel.routes import as_far_as, beside, landings, length_of, run_up, way_to
from rulebook.duel.state import Duel
from rulebook.errors import RuleBroken
from rulebook.skills import Skill

FIDGET = 0.03  # a move has to gain at least this much


class Plan(NamedTuple):
    worth: float
    step: Step | None = None  # the first action, or for a move that comes first, the one after
    move: Move | None = None
    onward: tuple[Point, ...] = ()


class Planner:
    """`me` may be a copy of the active mech, to see what it could do if it were different."""

    def __init__(self, duel: Duel, me: Mech, turn: int) -> None:
        self.duel, self.me, self.turn = duel, me, turn
        self.surveyor = Surveyor(duel, me, temper_of(duel, me))
        self.gunner = Gunner(self.surveyor)
        self.enemies = [rival.mech for rival in self.surveyor.rivals]
        self.here = self.surveyor.view(me.at, may_turn=False)

    def plans(self) -> list[Plan]:
        """Best first. One with no step and no move ends the activation."""
        gunner, budget = self.gunner, self.gunner.budget
        plans = [self._stay(budget)]
        if gunner.affords(budget, Action.HALF_MOVE):
            plans.append(self._move_first(Move(Action.HALF_MOVE, ()), budget))
        if gunner.now.broke_away or not self.duel.holders(self.me):
            moves = self._moves(budget)
            plans += [self._move_first(move, budget) for move in moves]
            if not gunner.now.broke_away:
                plans += self._move_last(moves, budget)
                plans += self._rushes(budget)
        elif gunner.affords(budget, Action.BREAK_AWAY):
            plans += self._break_away(gunner.after(budget, Action.BREAK_AWAY))
        return sorted(plans, key=lambda plan: -plan.worth)

    def _water(self, at: Point, budget: Budget) -> int:
        return self.duel.ground.cooling(at) if budget.heat and budget.actions else 0

    def _stay(self, budget: Budget) -> Plan:
        worth, step = self.gunner.best(self.here.openings, budget, self._water(self.me.at, budget))
        return Plan(worth + self.here.worth, step)

    def _moves(self, budget: Budget) -> list[Move]:
        barred = (
            (Action.RUN, Action.SPRINT) if HeatEffect.NO_RUNNING in self.me.step.effects else ()
        )
        actions = [a for a in MOVES if a not in barred and self.gunner.affords(budget, a)]
        return list(moves_for(self.duel, self.me, self.enemies, actions, self.turn))

    def _move_first(self, move: Move, budget: Budget) -> Plan:
        end = move.path[-1] if move.path else self.me.at
        view, rest = self.surveyor.view(end), self.gunner.after(budget, move.action)
        worth, step = self.gunner.best(view.openings, rest, self._water(end, rest))
        return Plan(worth + view.worth - FIDGET, step, move)

    def _move_last(self, moves: list[Move], budget: Budget) -> Iterator[Plan]:
        """Attack from here, and then go somewhere better."""
        gunner = self.gunner
        for action in (Action.HALF_MOVE, Action.MOVE) if self.here.openings else ():
            ends = [move.path[-1] for move in moves if move.action is action]
            if not ends:
                continue
            moved = gunner.after(budget._replace(last=None), action)
            worth, step = gunner.best(self.here.openings, budget._replace(actions=moved.actions), 0)
            if step and (step.action in ATTACKS or step.action is Action.AIM):
                worth += max(self.surveyor.view(end).worth for end in ends) - FIDGET
                yield Plan(
                    worth + 1.5 * (gunner.heat_worth(moved) - gunner.heat_worth(budget)), step
                )

    def _break_away(self, rest: Budget) -> Iterator[Plan]:
        if escapes := [self._move_first(move, rest).worth for move in self._moves(rest)]:
            free = (7 - break_away_needs(self.duel, self.me)) / 6
            worth = free * max(escapes) + (1 - free) * self._stay(rest).worth
            yield Plan(worth - FIDGET, Step(Action.BREAK_AWAY))

    def _rushes(self, budget: Budget) -> Iterator[Plan]:
        duel, me = self.duel, self.me
        actions = [
            action
            for action in RUSHES
            if self.gunner.affords(budget, action)
            and not any(action_faults(duel, me, self.gunner.now, action))
        ]
        for enemy in self.enemies[: QUARRIES + 1]:
            run_ups: list[tuple[Point, ...]] | None = None
            for action in actions:
                inches = allowance(duel, me, action)
                if distance(me.at, enemy.at) > inches + CONTACT:
                    continue
                paths: list[tuple[Point, ...]]
                if action is Action.DEATH_FROM_ABOVE:
                    paths = [(landing,) for landing in landings(duel, me, enemy, inches)[:1]]
                else:
                    paths = run_ups = self._run_ups(enemy, inches) if run_ups is None else run_ups
                for path in paths:
                    yield self._rush(Move(action, path), enemy, budget)

    def _run_ups(self, enemy: Mech, inches: float) -> list[tuple[Point, ...]]:
        """The shortest, and one that comes at its back."""
        duel, me = self.duel, self.me
        back = beside(enemy, enemy.facing + 180)
        paths = [run_up(duel, me, enemy, inches)]
        if paths[0] and not enemy.has_back_to(paths[0][-1]) and duel.ground.has_room(back):
            path, _ = as_far_as(duel, me, way_to(duel, me, back), inches)
            if path and path[-1] == back:
                paths.append(path)
        return [path for path in paths if path]

    def _rush(self, move: Move, enemy: Mech, budget: Budget) -> Plan:
        gunner, me, end = self.gunner, self.me, move.path[-1]
        angle, best = angle_on(self.duel, end, enemy), None
        for using in gunner.equipment_choices(move.action, me.close_slot):
            step = gunner.appraise(
                me, enemy, move.action, me.close_slot, angle, using, budget.aimed
            )
            worth = step.worth + gunner.volley(None, gunner.after_attack(budget, step), 0)[0]
            if best is None or worth > best.worth:
                best = Plan(worth, step, move)
        assert best is not None  # using no equipment is always a choice
        ends: list[tuple[float, tuple[Point, ...]]] = [(self.surveyor.view(end).worth, ())]
        if move.action is Action.BULL_RUSH:
            ends += [(self.surveyor.view(path[-1]).worth, path) for path in self._onward(move)]
        worth, onward = max(ends, key=lambda ending: ending[0])
        return best._replace(worth=best.worth + worth - FIDGET, onward=onward)

    def _onward(self, move: Move) -> Iterator[tuple[Point, ...]]:
        duel, arrived = self.duel, self.me.copy()
        arrived.at = move.path[-1]
        left = allowance(duel, self.me, move.action) - length_of(duel.ground, self.me.at, move.path)
        for goal in ring(arrived.at, left - 0.01, 4, self.turn) if left > 1 else ():
            try:
                route = walk(duel, arrived, [goal], left)
            except RuleBroken:
                continue
            if route.cost > 1:
                yield (route.end,)

    def order_for(self, plan: Plan) -> Act | None:
        """The plan's first action."""
        seat, step, move = self.me.seat, plan.step, plan.move
        if move and move.action in MOVES:
            end = move.path[-1] if move.path else self.me.at
            facing = self.surveyor.facing(end, self._next_target(plan))
            using = (Equipment.JUMP_JETS,) if move.jump else ()
            return Act(seat, move.action, path=move.path, facing=facing, using=using)
        if step is None:
            return None
        if step.attack is None:
            escaping = step.action is Action.BREAK_AWAY and self.me.uses_left(Skill.REROLL) > 0
            return Act(seat, step.action, reroll=escaping)
        target = step.attack.target
        act = Act(
            seat,
            step.action,
            None if step.action is Action.SWEEP else target.seat,
            step.slot,
            using=step.using,
            direction=self._throw(target) if step.action is Action.THROW else None,
            reroll=self._deserves_reroll(step),
            blaze=self._deserves_blaze(step),
        )
        if move:
            facing = self.surveyor.facing((plan.onward or move.path)[-1], target)
            return replace(act, path=move.path, onward=plan.onward, facing=facing)
        return act

    def _next_target(self, plan: Plan) -> Mech | None:
        """Whom it will attack after this move."""
        assert plan.move is not None
        end = plan.move.path[-1] if plan.move.path else self.me.at
        rest = self.gunner.after(self.gunner.budget, plan.move.action)
        best, target = self.gunner.volley(None, rest, 0)[0], None
        for opening in self.surveyor.view(end).openings:
            if (worth := self.gunner.volley(opening, rest, 0)[0]) > best:
                best, target = worth, self.duel.mech(opening.target)
        return target

    def _throw(self, target: Mech) -> int:
        """As far away as there is room for."""
        back, inches = heading(self.me.at, target.at), shove_inches(self.me, Action.THROW)
        return max(
            [(back + turn) % 360 for turn in (0, 45, -45, 85, -85)],
            key=lambda way: distance(self.me.at, slide(self.duel, target, way, inches)),
        )

    def _deserves_reroll(self, step: Step) -> bool:
        """Re-rolls are kept for attacks that matter and that might well hit."""
        rerolls = (Skill.REROLL, Skill.REROLL_ENERGY, Skill.REROLL_BALLISTIC, Skill.REROLL_H2H)
        if step.attack is None or not any(self.me.uses_left(skill) for skill in rerolls):
            return False
        matters = step.kills > 0 or step.attack.damage() >= 2 or bool(step.using)
        return matters and hit_odds(step.attack) >= 1 / 3

    def _deserves_blaze(self, step: Step) -> bool:
        """Blaze is kept for a target with clicks to spare, unless time is running out."""
        attack, me = step.attack, self.me
        if attack is None or not me.uses_left(Skill.BLAZE) or attack.agile:
            return False
        spare = attack.target.clicks - attack.target.damage - attack.damage()
        hurried = len(self.enemies) == 1 or 2 * me.damage >= me.clicks
        return spare >= (1 if hurried else 4) and Equipment.FLAMERS not in step.using
