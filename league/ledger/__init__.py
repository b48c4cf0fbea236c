"""The only way that a balance moves."""
