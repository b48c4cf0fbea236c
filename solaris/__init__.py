"""The site: settings, pages, API, the Celery app and the `solaris` command."""

import gc

import compiled

# Imports, queries and duels all make many short-lived objects, and few of them in cycles.
gc.set_threshold(20_000)
compiled.use_if_built()

# Loaded with the package so that every process sends its tasks to the site's own broker.
from solaris.celery import app as celery_app  # noqa: E402

__all__ = ["celery_app"]
