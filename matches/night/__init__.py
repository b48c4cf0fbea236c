"""Keeping a store night moving: the queue, its matches, and the views of desk and board."""
