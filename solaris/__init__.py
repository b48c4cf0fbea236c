"""The site: settings, pages, API, the Celery app and the `solaris` command."""

import gc

import compiled


def _settle_the_collector(*_: object) -> None:
    # Queries and duels make many short-lived objects, and few of them in cycles.
    gc.set_threshold(20_000)
    gc.callbacks.remove(_settle_the_collector)


# What a start loads is no garbage, so the first collection waits until it is over.
gc.set_threshold(200_000)
gc.callbacks.append(_settle_the_collector)
compiled.use_if_built()

# Loaded with the package so that every process sends its tasks to the site's own broker.
from solaris.celery import app as celery_app  # noqa: E402

__all__ = ["celery_app"]
