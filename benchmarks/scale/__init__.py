"""The parts of `big_league.py`, `pages.py` and `phones.py`."""
