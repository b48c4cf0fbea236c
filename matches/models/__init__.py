from matches.models.bouts import Bout, SealedDuel, SentOrder, Station
from matches.models.bulletins import Bulletin
from matches.models.matches import Match, Seat
from matches.models.queue import QueueSpot
from matches.models.results import DuelRecord, Result

__all__ = [
    "Bout",
    "Bulletin",
    "DuelRecord",
    "Match",
    "QueueSpot",
    "Result",
    "SealedDuel",
    "Seat",
    "SentOrder",
    "Station",
]
