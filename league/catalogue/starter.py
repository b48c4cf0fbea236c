"""The house designs that every new league starts with."""

from functools import cache
from importlib.resources import files

from league.catalogue.reading import read_catalogue
from rulebook.dials import Blueprint

LOANER = "H-TUPPENCE"


def starter_designs() -> list[Blueprint]:
    """Cheapest first. The list is the caller's own to change."""
    return list(_read_once())


@cache
def _read_once() -> tuple[Blueprint, ...]:
    data = files("league.catalogue").joinpath("starter.csv").read_bytes()
    return tuple(read_catalogue(data).designs)
