"""A kind of simulation that takes no time: it rolls one die in each batch."""

import random
from dataclasses import replace

from league.simulations.asking import ask
from league.simulations.kinds import Audience, Kind, register
from rulebook.errors import RuleBroken


def _roll(question, seed, batch):
    if question.get("refuse") == batch:
        raise RuleBroken("no_dice", "There are no dice.")
    return {"roll": random.Random(f"{seed}/{batch}").randint(1, question.get("sides", 1000))}


DICE = Kind(
    name="dice",
    batches=lambda question: question["dice"],
    run=_roll,
    combine=lambda question, tallies: {"rolls": [tally["roll"] for tally in tallies]},
    cost=lambda question: question.get("cost", question["dice"]),
)
OPEN_DICE = replace(DICE, name="open dice", audience=Audience.PUBLIC, urgent=True, keep=None)
register(DICE)
register(OPEN_DICE)


def roll(store, user, dice=3, subject="dice", kind=DICE, seed=None, **question):
    asked = {"kind": kind, "subject": subject, "question": {"dice": dice} | question, "seed": seed}
    return ask(actor=user, league=store.league, **asked)
