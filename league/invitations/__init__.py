"""Single-use codes: to claim a walk-in, judge, join a stable or choose a new password."""
