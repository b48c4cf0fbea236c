"""The balance lab: whole seasons, played to see what a set of house rules does."""
