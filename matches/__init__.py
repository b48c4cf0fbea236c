"""Matches: their seats, their results, their settlement, and the duels that workers play."""
