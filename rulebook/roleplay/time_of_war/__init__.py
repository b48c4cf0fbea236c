"""A Time of War: its rules as pure functions, and in `referee` the steps of a scene."""
