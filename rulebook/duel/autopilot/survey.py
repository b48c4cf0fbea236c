"""How good a place is to stand: what could hit the mech there, and what it could hit."""

from math import inf, sqrt
from typing import NamedTuple

from rulebook.dials import Equipment, WeaponKind
from rulebook.duel.attacks import Angle, base_in_the_way, cover_of, size_up, total
from rulebook.duel.autopilot.temper import Temper
from rulebook.duel.autopilot.worth import firepower, guns_of, odds
from rulebook.duel.chart import Action
from rulebook.duel.geometry import Point, distance, heading, in_arc
from rulebook.duel.legality import streak_can_lock
from rulebook.duel.mech import CONTACT, SLOTS, Mech, Slot
from rulebook.duel.routes import roads_of
from rulebook.duel.state import Duel

NEXT_TURN = 0.3  # what an attack next activation is worth, beside one now
_NOWHERE = 80.0  # the length of a walk that cannot be made


class Opening(NamedTuple):
    """The attacks that a place allows on one enemy."""

    target: int
    angle: Angle
    guns: tuple[tuple[Slot, bool], ...] = ()  # each with whether it needs Streak Missiles
    touching: tuple[tuple[int, bool], ...] = ()  # for blows: each seat, and whether it is faced


class Threat(NamedTuple):
    """One way in which one mech could hurt another, terrain aside."""

    least: float
    greatest: float
    needed: int
    clicks: float


class View(NamedTuple):
    worth: float  # of ending the activation here
    openings: list[Opening]
    dangers: list[tuple[Mech, float]]
    quarry: Mech


def _threats(duel: Duel, attacker: Mech, target: Mech) -> tuple[list[Threat], Threat | None]:
    """Aimed shots and an aimed blow."""
    if Equipment.SALVAGE in attacker.equipment:
        return [], None
    terrain = total(cover_of(duel, target, Angle(), guided=False))
    shots = []
    for slot, least, greatest in guns_of(attacker):
        shot = size_up(duel, attacker, target, Action.FIRE, slot, Angle(), aimed=True)
        if clicks := shot.damage() * (0.6 if shot.decoyed else 1):
            shots.append(Threat(least, greatest, shot.needed - terrain, clicks))
    if not attacker.damage_shown(attacker.close_slot):
        return shots, None
    using = (Equipment.HAND_TO_HAND_WEAPON,)
    blow = size_up(duel, attacker, target, Action.STRIKE, attacker.close_slot, Angle(), using, True)
    clicks = max(blow.damage(), blow.damage(4) if using[0] in blow.equipment else 0)
    return shots, Threat(0, CONTACT, blow.needed, clicks) if clicks else None


class Rival:
    """An enemy, with what each side could do to the other."""

    def __init__(self, duel: Duel, me: Mech, enemy: Mech, temper: Temper) -> None:
        self.mech = enemy
        self.shots, self.blow = _threats(duel, enemy, me)
        self.alertness = 0.2 if enemy.shut_down else 0.6 if enemy.prone else 1.0
        shots, blow = _threats(duel, me, enemy)
        cover = total(cover_of(duel, enemy, Angle(), guided=False))
        # My ways of hurting it, each as the least and greatest range, and the worth.
        self.chances = [
            (shot.least, shot.greatest, temper.shots * shot.clicks * odds(shot.needed + cover))
            for shot in shots
        ]
        my_shot = max([worth for _, _, worth in self.chances], default=0.0)
        my_blow = temper.blows * blow.clicks * odds(blow.needed) if blow else 0.0
        if blow:
            self.chances.append((0, CONTACT, my_blow))
        its_shot = max([shot.clicks * odds(shot.needed) for shot in self.shots], default=0.0)
        its_blow = self.blow.clicks * odds(self.blow.needed) if self.blow else 0.0
        self.worth_apart = NEXT_TURN * (my_shot - my_blow) + temper.caution * (its_blow - its_shot)

    def danger(self, gap: float, hidden: bool, cover: int, behind: int) -> float:
        """The clicks that it could expect to deal in its next activation."""
        speed, worst = self.mech.speed, 0.0
        if self.blow and gap <= CONTACT + 2 * speed:
            ease = 1.0 if gap <= CONTACT else 0.75 if gap <= CONTACT + speed / 2 else 0.4
            worst = ease * self.blow.clicks * odds(self.blow.needed - behind)
        for shot in self.shots:
            if gap <= CONTACT:
                ease = 0.3
            elif gap <= shot.greatest:
                ease = 1.0 if gap >= shot.least else 0.7
            elif gap <= shot.greatest + speed:
                ease = 0.65 if gap <= shot.greatest + speed / 2 else 0.2
            else:
                continue
            clicks = ease * shot.clicks * odds(shot.needed + cover - behind)
            worst = max(worst, 0.35 * clicks if hidden else clicks)
        return worst * self.alertness


class Surveyor:
    def __init__(self, duel: Duel, me: Mech, temper: Temper) -> None:
        self.duel, self.me, self.temper = duel, me, temper
        enemies = sorted(duel.enemies(me), key=lambda enemy: distance(me.at, enemy.at))
        self.rivals = [Rival(duel, me, enemy, temper) for enemy in enemies]
        # With more enemies about, each is less likely to pick on this mech.
        self._caution = temper.caution / sqrt(len(enemies))
        self._guns = [
            (slot, *me.ranges(weapon), weapon.kind is WeaponKind.BALLISTIC)
            for slot in SLOTS
            if (weapon := me.weapon(slot)) and weapon.kind is not WeaponKind.MELEE
        ]
        self._reach = max([greatest for _, _, greatest in guns_of(me)], default=0)
        self._may_attack = duel.turn > 1 and firepower(me) > 0
        self._beacons = duel.activation.beacons if duel.activation else []
        self._ghost = me.copy()
        self._views: dict[tuple[Point, bool], View] = {}

    def view(self, at: Point, may_turn: bool = True) -> View:
        if (at, may_turn) not in self._views:
            self._views[at, may_turn] = self._look(at, may_turn)
        return self._views[at, may_turn]

    def _look(self, at: Point, may_turn: bool) -> View:
        me, ground = self.me, self.duel.ground
        self._ghost.at = at
        own_cover = total(cover_of(self.duel, self._ghost, Angle(), guided=False))
        gaps = [distance(at, rival.mech.at) for rival in self.rivals]
        touching = [r.mech for r, gap in zip(self.rivals, gaps, strict=True) if gap <= CONTACT]
        held = any(enemy.holds for enemy in touching)
        nearest = min(gaps)
        openings: list[Opening] = []
        dangers: list[tuple[Mech, float]] = []
        exposure, prospect, quarry = 0.0, -inf, self.rivals[0].mech
        for rival, gap in zip(self.rivals, gaps, strict=True):
            enemy = rival.mech
            if gap > 22 and gap > nearest + 8 and gap > self._reach and prospect > -inf:
                continue  # too far off to matter while others are near
            hidden = ground.blocking.crossed(at, enemy.at)
            screened = not hidden and ground.hindering.crossed(at, enemy.at)
            behind = 0 if may_turn or not me.has_back_to(enemy.at) else 2
            if danger := rival.danger(gap, hidden, own_cover + screened, behind):
                dangers.append((enemy, danger))
                exposure += danger
            faced = may_turn or me.faces(enemy.at)
            hope = self._hope(rival, at, gap, hidden, held) - (0 if faced else 0.2)
            if hope > prospect:
                prospect, quarry = hope, enemy
            if not self._may_attack:
                continue
            guns = self._guns_on(enemy, at, gap, hidden) if faced and not held else ()
            if guns or gap <= CONTACT:
                contacts = tuple(
                    (other.seat, other is enemy if may_turn else me.faces(other.at))
                    for other in (touching if gap <= CONTACT else ())
                )
                angle = Angle(enemy.has_back_to(at), screened)
                openings.append(Opening(enemy.seat, angle, guns, contacts))
        worth = self.temper.distance * min(nearest, self._reach) - self._caution * exposure
        return View(worth + (prospect if prospect > -inf else 0), openings, dangers, quarry)

    def _hope(self, rival: Rival, at: Point, gap: float, hidden: bool, held: bool) -> float:
        """The worth of this enemy as the next target, less the trouble of getting to it."""
        best, walk = -inf, gap
        if hidden and rival.chances:
            walk = min(roads_of(self.duel.ground).detour_length(at, rival.mech.at), _NOWHERE)
        for least, greatest, worth in rival.chances:
            short = max(walk - greatest, least - walk, 0.0) + (0.25 * walk if hidden else 0.0)
            usable = 0.4 if held and greatest > CONTACT else 1.0
            trouble = self.temper.drive * short / max(self.me.shown.speed, 4)
            best = max(best, NEXT_TURN * usable * worth - trouble)
        return best

    def _guns_on(
        self, enemy: Mech, at: Point, gap: float, hidden: bool
    ) -> tuple[tuple[Slot, bool], ...]:
        guns = []
        for slot, least, greatest, ballistic in self._guns:
            if least <= gap <= greatest:
                in_sight = not hidden or (ballistic and enemy.seat in self._beacons)
                if in_sight and not base_in_the_way(self.duel, self.me.seat, at, enemy):
                    guns.append((slot, False))
                elif (
                    ballistic
                    and Equipment.STREAK_MISSILES in self.me.equipment
                    and streak_can_lock(enemy)
                ):
                    guns.append((slot, True))
        return tuple(guns)

    def facing(self, at: Point, target: Mech | None = None) -> int:
        """Towards the target, turned as far as need be to keep other enemies off its back."""
        view, figures = self.view(at), self.me.figures
        straight = heading(at, (target or view.quarry).at)
        most = max(0, min(figures.front_arc // 2 - 10, 90))

        def exposure(facing: int) -> float:
            clicks = 0.0
            for enemy, danger in view.dangers:
                if in_arc(at, facing + 180, min(figures.rear_arc + 30, 360), enemy.at):
                    clicks += danger
                elif not in_arc(at, facing, figures.front_arc, enemy.at):
                    clicks += 0.2 * danger
            return clicks

        turns = (0, most // 2, -(most // 2), most, -most)
        return min([(straight + turn) % 360 for turn in turns], key=exposure)
