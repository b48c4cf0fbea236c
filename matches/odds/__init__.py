"""A match's odds: what they hang on, asking the simulators for them, and reading them."""
