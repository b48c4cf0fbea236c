"""What is likely to happen, found by playing a duel many times over."""

from rulebook.forecast.book import SeatOdds, favourite, is_upset, price, read_odds
from rulebook.forecast.intervals import Estimate, mean, share, share_difference
from rulebook.forecast.odds import Contest, SeatTally, merged, tally_runs
from rulebook.forecast.runs import outcomes_of, play_outcomes, run_seed
from rulebook.forecast.takings import Backing, Takings, takings
from rulebook.forecast.tally import Tally

__all__ = [
    "Backing",
    "Contest",
    "Estimate",
    "SeatOdds",
    "SeatTally",
    "Takings",
    "Tally",
    "favourite",
    "is_upset",
    "mean",
    "merged",
    "outcomes_of",
    "play_outcomes",
    "price",
    "read_odds",
    "run_seed",
    "share",
    "share_difference",
    "takings",
    "tally_runs",
]
