"""The games, in plain Python: no Django, I/O, clock or global randomness."""
