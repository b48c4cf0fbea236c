"""A scene under A Time of War. `system` is what the scene calls, with the `steps` as JSON."""
