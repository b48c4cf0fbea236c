"""Keeping the worker process alive for as long as the site runs, and no longer."""

import subprocess
import sys
import threading
import time
from pathlib import Path

import solaris
from solaris.cli.console import note

CHECK_SECONDS = 0.2
HEALTHY_AFTER_SECONDS = 30
LONGEST_PAUSE_SECONDS = 30
GRACE_SECONDS = 3
# Out of the terminal's process group, so that Ctrl-C reaches only the site.
NEW_GROUP_ON_WINDOWS = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class Supervisor:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_alive, name="supervisor", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._thread.join()

    def _keep_alive(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            started = time.monotonic()
            try:
                self._run_worker()
            except OSError as error:
                note(f"The worker could not be started: {error}")
            # A worker that dies as it starts must not spin the laptop's fan.
            crashing = time.monotonic() - started < HEALTHY_AFTER_SECONDS
            pause = min(pause * 2 + 0.25, LONGEST_PAUSE_SECONDS) if crashing else 0

    def _run_worker(self) -> None:
        # The worker ends when its standard input closes, as it does even if this process is killed.
        with subprocess.Popen(
            [sys.executable, "-m", "solaris.cli.serve.worker"],
            stdin=subprocess.PIPE,
            cwd=Path(solaris.__file__).parents[1],
            start_new_session=True,
            creationflags=NEW_GROUP_ON_WINDOWS,
        ) as worker:
            while not self._stopping.wait(CHECK_SECONDS):
                if worker.poll() is not None:
                    note("The worker stopped, and is being started again. No match is lost.")
                    return
            try:
                worker.communicate(timeout=GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                worker.kill()
