"""Pilots that give their own orders."""

from rulebook.duel.autopilot.pilot import choose_order, wants_to_eject
from rulebook.duel.autopilot.random_pilot import random_order

__all__ = ["choose_order", "random_order", "wants_to_eject"]
