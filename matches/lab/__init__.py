"""The balance lab in a league: setting up a run, and adopting its rules."""
