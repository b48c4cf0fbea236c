"""Leagues and all that a pilot carries from match to match."""
