"""The designs that a league sells: their notation, their files and the starter set."""
