"""A Celery worker of one queue, as `solaris serve` starts it or as `solaris worker` runs it."""

import gc
import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import django
import psutil
from celery.beat import Scheduler, Service
from django.db import Error as DatabaseError

from solaris.celery import app, tidy_up

LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)  # Windows has classes.

logger = logging.getLogger(__name__)


def main(queue: str, name: str) -> None:
    _end_with(_wait_for_serve_to_end)
    work(queue, name)


def work(queue: str, name: str) -> None:
    """The worker of the matches queue also runs the scheduler, in a thread."""
    # Django's checks would load every page's code, which a worker never uses.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    django.setup()
    from league import jobs

    jobs.work_as(name)
    try:
        jobs.recover(jobs.Queue(queue))
        if queue == jobs.Queue.MATCHES:
            jobs.sweep()
            tidy_up()  # A laptop is seldom on for the whole day that the scheduler would wait.
    except DatabaseError as error:
        sys.exit(f"The worker cannot use the database: {error}")
    # The solo pool forks nothing, so it runs on Windows and leaves no orphans when killed.
    worker = app.WorkController(
        queues=[queue],
        pool_cls="solo",
        concurrency=1,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    if queue == jobs.Queue.MATCHES:
        _end_with(Service(app, scheduler_cls=Scheduler).start)
    elif queue == jobs.Queue.SIMULATIONS:
        with suppress(psutil.AccessDenied):
            psutil.Process().nice(LOWEST_PRIORITY)
    gc.freeze()  # What is loaded by now stays, so the collector need not walk it again.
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
    main(*sys.argv[1:])
