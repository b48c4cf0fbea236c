"""The table assistant, for matches with real figures."""
