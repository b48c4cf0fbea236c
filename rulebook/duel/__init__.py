"""The Solaris VII duel: state, orders and events."""

from rulebook.duel.arena import BASE_RADIUS, STARTS, TABLE_SIZE, ArenaMap, Terrain, TerrainKind
from rulebook.duel.chart import ACTION_CHART, Action
from rulebook.duel.equipment import EQUIPMENT_EFFECTS
from rulebook.duel.settings import DuelRules
from rulebook.duel.standing_orders import EjectWhen, StandingOrders, Style
from rulebook.duel.starter_maps import STARTER_MAPS

__all__ = [
    "ACTION_CHART",
    "BASE_RADIUS",
    "EQUIPMENT_EFFECTS",
    "STARTER_MAPS",
    "STARTS",
    "TABLE_SIZE",
    "Action",
    "ArenaMap",
    "DuelRules",
    "EjectWhen",
    "StandingOrders",
    "Style",
    "Terrain",
    "TerrainKind",
]
