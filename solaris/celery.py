"""The Celery app. It reads Django's settings only when it is first used."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solaris.settings")

app = Celery("solaris", include=["league.jobs"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# The current app is per thread; the web server's threads fall back on the default.
app.set_default()


def tidy_up() -> None:
    # Models cannot be imported until Django is set up, which is after this module loads.
    from django.core.management import call_command

    from accounts.receipts import discard_old_receipts

    discard_old_receipts()
    call_command("clearsessions")


tidy_up_task = app.task(name="site.tidy_up")(tidy_up)
