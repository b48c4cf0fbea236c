"""The ways in which a pilot's match ends."""

from enum import StrEnum


class Exit(StrEnum):
    DESTROYED = "destroyed"
    EJECTED = "ejected"
    FORFEIT = "forfeit"
    SURVIVED = "survived"
