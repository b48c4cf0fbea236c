from pathlib import Path

from django.db import migrations, models

import league.migrations

LATEST = max(path.stem for path in Path(league.migrations.__file__).parent.glob("0*.py"))


def give_mottoes(apps, schema_editor):
    apps.get_model("league", "League").objects.update(motto=models.F("slug"))


class Migration(migrations.Migration):
    dependencies = [("league", LATEST)]
    operations = [
        migrations.AddField("league", "motto", models.TextField(default="")),
        migrations.RunPython(give_mottoes),
    ]
