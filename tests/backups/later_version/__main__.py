"""The `solaris` command of a version to come, in which a league has a motto."""

import os
import sys

from django.db.migrations.recorder import MigrationRecorder
from django.db.models import TextField
from django.db.models.signals import class_prepared

from solaris import settings
from solaris.cli import main


def add_motto(sender, **_):
    if sender.__module__.startswith("league.") and sender.__name__ == "League":
        sender.add_to_class("motto", TextField(default="", db_index=True))


def press_ctrl_c(*_):
    raise KeyboardInterrupt


if os.environ.get("CTRL_C"):  # Once a migration is done, and before it is recorded.
    MigrationRecorder.record_applied = press_ctrl_c
class_prepared.connect(add_motto)
settings.MIGRATION_MODULES = {"league": __package__}
sys.exit(main())
