"""Questions that take many simulated games to answer. Nothing here knows what the games are.

No write here takes the league's lock, so a simulation never stands in the way of a judge.
"""
