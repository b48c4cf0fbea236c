"""Every route's address in a league that has one of everything, for tests that try them all."""

from league.catalogue.editing import find_design
from league.one_shots import announce_one_shot, lock_build
from league.postmatch.skills import order_skill
from rulebook.skills import SkillTable
from solaris.api.urls import ROUTES

WRITES = ("POST", "PATCH", "DELETE")


class Sweep:
    """Alice owns the pilot, the stable and the build. One match runs, and one is open."""

    def __init__(self, store):
        self.pilot = store.pilot("A", user=store.alice, stable="Skye")
        self.others = store.pilots("B", "C")
        store.play([self.pilot, *self.others])
        store.record(*self.others)
        order = order_skill(actor=store.judge, pilot=self.pilot, table=SkillTable.BASIC)
        self.running, self.open = store.start(self.others, card="grudge"), store.announce()
        design = find_design(store.league, "H-STOAT")
        event = announce_one_shot(actor=store.judge, league=store.league, name="Open")
        build = lock_build(actor=store.alice, event=event, callsign="S", design=design, rolls={})
        self._order = order.pk
        self._ids = {
            "players": self.pilot.player_id,
            "designs": design.pk,
            "pilots": self.pilot.pk,
            "stables": self.pilot.stable_id,
            "matches": self.running.pk,
            "one-shots": event.pk,
            "builds": build.pk,
        }

    def address(self, pattern, every_id=None):
        ids = {
            "pk": self.open.pk if "entries" in pattern else self._ids.get(pattern.split("/")[0]),
            "order_id": self._order,
            "pilot_id": self.pilot.pk,
        }
        for name, value in ids.items():
            pattern = pattern.replace(f"<int:{name}>", str(every_id or value))
        return pattern.replace("<slug:slug>", "store")

    def bodies(self):
        """A well-formed body for each route that needs one."""
        pilot, mech = self.pilot.pk, self.pilot.roster[0].pk
        b, c = (other.pk for other in self.others)
        fighter = {"name": "N", "player": None, "callsign": "X", "design": "H-STOAT", "paid": None}
        cells = {"name": "Ant", "code": "ANT", "points": 50, "speed": "", "on_sale": True}
        report = {"pilot": b, "how": "destroyed", "by": c, "damage": 3, "dice": None}
        league = {"name": "N", "time_zone": "UTC", "settings": {}}
        deal = {"design": "H-TUPPENCE", "trade_in": mech}
        orders = {"style": "sniper", "eject": "never"}
        return {
            "leagues/": league | {"slug": "new"},
            "leagues/<slug:slug>/": league,
            "leagues/<slug:slug>/designs/": cells,
            "leagues/<slug:slug>/pilots/": fighter
            | {"stable": "", "ability_die": None, "training": None},
            "leagues/<slug:slug>/matches/": {"arena": "ishiyama", "type": "prize", "mode": "auto"},
            "leagues/<slug:slug>/one-shots/": {"name": "N", "fee": 0},
            "players/<int:pk>/": {"name": "N", "role": "player"},
            "players/<int:pk>/credits/": {"matches": 1, "paid": "cash"},
            "designs/<int:pk>/": {"name": "Ant", "points": 50},
            "pilots/<int:pk>/fee/": {"paid": "cash", "ability_die": 1},
            "pilots/<int:pk>/training/": {"tables": ["basic"] * 3, "dice": None},
            "pilots/<int:pk>/standing-orders/": orders,
            "pilots/<int:pk>/stable/": {"name": "N"},
            "pilots/<int:pk>/repairs/": {"mech": mech, "clicks": 1},
            "pilots/<int:pk>/quotes/": deal,
            "pilots/<int:pk>/purchases/": deal | {"at_price": None},
            "pilots/<int:pk>/skill-orders/": {"table": "basic"},
            "pilots/<int:pk>/record/": {"dice": None},
            "stables/<int:pk>/": {"name": "N"},
            "stables/<int:pk>/admissions/": {"pilot": pilot},
            "stables/<int:pk>/removals/": {"pilot": pilot},
            "stables/<int:pk>/handover/": {"pilot": pilot},
            "matches/<int:pk>/entries/": {"pilot": pilot, "mech": mech, "paid": None},
            "matches/<int:pk>/eliminations/": report,
            "matches/<int:pk>/finish/": {"survivors": [{"pilot": b, "damage": 3}], "dice": None},
            "one-shots/<int:pk>/builds/": fighter | {"rolls": {}, "dice": None},
            "one-shots/<int:pk>/matches/": {"arena": "ishiyama", "mode": "table"},
            "builds/<int:pk>/fee/": {"paid": "cash", "dice": None},
            "builds/<int:pk>/standing-orders/": orders,
        }

    def requests(self, methods=("GET", *WRITES)):
        """Each method, route pattern and body."""
        bodies = self.bodies()
        for route in ROUTES:
            pattern = str(route.pattern)
            for method in methods:
                if hasattr(route.callback.view_class, method.lower()):
                    yield method, pattern, bodies.get(pattern, {})
