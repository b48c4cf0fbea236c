import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Arena",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("slug", models.SlugField()),
                ("blurb", models.CharField(blank=True, max_length=200)),
                ("classes", models.JSONField(help_text="The weight classes that may enter.")),
                ("least_fame", models.PositiveIntegerField(default=0)),
                ("purse_percent", models.PositiveIntegerField(default=100)),
                ("map", models.JSONField()),
                (
                    "in_use",
                    models.BooleanField(
                        default=True, help_text="One that has history is put away, not deleted."
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["least_fame", "purse_percent", "pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "slug"), name="arena_slug")
                ],
            },
        ),
        migrations.CreateModel(
            name="MatchType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("slug", models.SlugField()),
                ("least_field", models.PositiveSmallIntegerField()),
                ("most_field", models.PositiveSmallIntegerField()),
                ("stones", models.JSONField()),
                ("experience", models.JSONField()),
                ("fame", models.JSONField()),
                (
                    "is_prize",
                    models.BooleanField(
                        default=False, help_text="The winner may order legendary rolls."
                    ),
                ),
                ("in_use", models.BooleanField(default=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "slug"), name="match_type_slug")
                ],
            },
        ),
    ]
