"""The process that `solaris serve` starts: a Celery worker, with the scheduler in a thread."""

import logging
import os
import sys
import threading
from collections.abc import Callable

import django
from celery.beat import Scheduler, Service
from django.db import Error as DatabaseError

from solaris.celery import app, tidy_up

logger = logging.getLogger(__name__)


def main() -> None:
    _end_with(_wait_for_serve_to_end)
    # Django's checks would load every page's code, which a worker never uses.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    django.setup()
    from league import jobs

    try:
        jobs.recover()
        jobs.sweep()
        tidy_up()  # A laptop is seldom on for the whole day that the scheduler would wait.
    except DatabaseError as error:
        sys.exit(f"The worker cannot use the database: {error}")
    # The solo pool forks nothing, so it runs on Windows and leaves no orphans when killed.
    worker = app.WorkController(
        pool_cls="solo",
        concurrency=1,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    _end_with(Service(app, scheduler_cls=Scheduler).start)
    worker.start()


def _wait_for_serve_to_end() -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass


def _end_with(work: Callable[[], None]) -> None:
    """Run `work` in a thread, and end the process when it ends. Jobs survive a sudden end."""

    def run() -> None:
        try:
            work()
        except Exception:
            logger.exception("The worker cannot go on.")
        finally:
            os._exit(1)

    threading.Thread(target=run, daemon=True).start()


if __name__ == "__main__":
    main()
