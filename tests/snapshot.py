"""Rows that many tests start from, made once by the real operations and copied in after that."""

import pickle

from django.apps import apps
from django.db import transaction

OUR_APPS = ("accounts", "league", "arenas", "matches")


class Snapshot:
    """Take it, and restore it, while the tables are empty. The rows keep their ids."""

    def __init__(self, make):
        models = [model for app in OUR_APPS for model in apps.get_app_config(app).get_models()]
        with transaction.atomic():
            made = make()
            tables = [list(model._base_manager.order_by("pk")) for model in models]
            transaction.set_rollback(True)
        self._pickled = pickle.dumps((made, [rows for rows in tables if rows]))

    @transaction.atomic
    def restore(self):
        """Returns what `make` did, as a copy that is the caller's own."""
        made, tables = pickle.loads(self._pickled)
        for rows in tables:
            type(rows[0])._base_manager.bulk_create(rows)
        return made
