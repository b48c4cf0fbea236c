import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.pilots


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "__first__"),
        ("arenas", "0001_initial"),
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "occasion",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="league.occasion",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "mode",
                    models.CharField(
                        choices=[("table", "Table"), ("auto", "Auto"), ("online", "Online")],
                        max_length=8,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="open",
                        max_length=8,
                    ),
                ),
                (
                    "night",
                    models.DateField(help_text="The night on which it was announced, or started."),
                ),
                ("table", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "clock_minutes",
                    models.PositiveSmallIntegerField(default=0, help_text="0 for no clock."),
                ),
                (
                    "turn_minutes",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="An online match's clock for each decision."
                    ),
                ),
                (
                    "start_at",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="The field at which an online match starts by itself.",
                        null=True,
                    ),
                ),
                (
                    "heat",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="The round of a one-shot's heats.", null=True
                    ),
                ),
                ("is_final", models.BooleanField(default=False, help_text="Of a one-shot.")),
                (
                    "terms",
                    models.JSONField(
                        default=dict, help_text="The settings, purse and map that it started with."
                    ),
                ),
                (
                    "seed",
                    models.CharField(
                        default=league.models.pilots.new_secret, editable=False, max_length=32
                    ),
                ),
                (
                    "seed_hash",
                    models.CharField(
                        editable=False,
                        help_text="Published from the announcement on.",
                        max_length=64,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Rises with every change."),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "arena",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="arenas.arena",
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
                (
                    "one_shot",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.oneshot",
                    ),
                ),
                (
                    "type",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="arenas.matchtype",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["-number"],
                "indexes": [
                    models.Index(fields=["league", "night", "status"], name="matches_by_night"),
                    models.Index(
                        fields=["league", "status", "mode", "ended_at"], name="matches_by_mode"
                    ),
                    models.Index(fields=["status"], name="matches_on_the_site"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "number"), name="match_number"),
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ["open", "running"])),
                        fields=("league", "table"),
                        name="one_match_a_table",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("one_shot__isnull", True), ("type__isnull", False)),
                            models.Q(("one_shot__isnull", False), ("type__isnull", True)),
                            _connector="OR",
                        ),
                        name="campaign_or_one_shot",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Bout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "set_up",
                    models.JSONField(default=dict, help_text="What a practice's owner chose."),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("called_off", "Called Off"),
                        ],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("seed_hash", models.CharField(editable=False, max_length=64)),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Rises with every change."),
                ),
                (
                    "decision_from",
                    models.PositiveIntegerField(
                        default=0, help_text="The version at which the present decision came up."
                    ),
                ),
                ("turn", models.PositiveSmallIntegerField(default=1)),
                ("phase", models.CharField(max_length=12)),
                (
                    "turn_minutes",
                    models.PositiveSmallIntegerField(default=0, help_text="0 for no clock."),
                ),
                (
                    "deadline",
                    models.DateTimeField(
                        blank=True, help_text="Only while the clock runs.", null=True
                    ),
                ),
                (
                    "watched_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When the site was last known to be up, for the clock.",
                    ),
                ),
                ("paused", models.BooleanField(default=False)),
                (
                    "time_in_hand",
                    models.DurationField(blank=True, help_text="On a paused clock.", null=True),
                ),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bout",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "indexes": [
                    models.Index(fields=["deadline"], name="running_clocks"),
                    models.Index(fields=["status"], name="bouts_by_status"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("match__isnull", False), ("owner__isnull", True)),
                            models.Q(("match__isnull", True), ("owner__isnull", False)),
                            _connector="OR",
                        ),
                        name="match_or_practice",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SealedDuel",
            fields=[
                (
                    "bout",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="matches.bout",
                    ),
                ),
                ("state", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="DuelRecord",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="duel",
                        serialize=False,
                        to="matches.match",
                    ),
                ),
                ("record", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Bulletin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=60)),
                ("body", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.league",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bulletins",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="QueueSpot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "mech",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for the loaner.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.mech",
                    ),
                ),
                (
                    "pilot",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.pilot",
                    ),
                ),
            ],
            options={
                "ordering": ["queued_at", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("report", "Report"),
                            ("undo", "Undo"),
                            ("correction", "Correction"),
                            ("void", "Void"),
                        ],
                        default="report",
                        max_length=12,
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("outcomes", models.JSONField()),
                ("entered_at", models.DateTimeField(auto_now_add=True)),
                ("reason", models.CharField(blank=True, max_length=200)),
                (
                    "for_own_pilot",
                    models.BooleanField(default=False, help_text="Entered by one of its players."),
                ),
                (
                    "entered_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty when a worker played the duel.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "number"), name="result_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="From 1, given at the start."
                    ),
                ),
                (
                    "brought",
                    models.JSONField(
                        help_text="A copy of the mech and skills, frozen at the start."
                    ),
                ),
                (
                    "occupied",
                    models.BooleanField(default=True, help_text="Until the pilot is out."),
                ),
                (
                    "autopilot",
                    models.BooleanField(
                        default=False, help_text="Handed over before an online start."
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("kills", models.PositiveSmallIntegerField(default=0)),
                (
                    "appearance",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.appearance",
                    ),
                ),
                (
                    "build",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.build",
                    ),
                ),
                (
                    "design",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.design",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "player"), name="one_pilot_a_player"),
                    models.UniqueConstraint(
                        condition=models.Q(("occupied", True)),
                        fields=("build",),
                        name="one_match_a_build",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("appearance__isnull", False), ("build__isnull", True)),
                            models.Q(("appearance__isnull", True), ("build__isnull", False)),
                            _connector="OR",
                        ),
                        name="pilot_or_build",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="SentOrder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("kind", models.CharField(max_length=20)),
                ("data", models.JSONField(help_text="Secret, as it may be a pick.")),
                (
                    "based_on",
                    models.PositiveIntegerField(help_text="The version that its sender saw."),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("pending", "Pending"), ("done", "Done"), ("refused", "Refused")],
                        default="pending",
                        max_length=8,
                    ),
                ),
                ("code", models.CharField(blank=True, max_length=40)),
                ("reason", models.TextField(blank=True)),
                ("sent_at", models.DateTimeField(auto_now_add=True)),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="orders",
                        to="matches.bout",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [models.Index(fields=["bout", "state"], name="pending_orders")],
            },
        ),
        migrations.CreateModel(
            name="Station",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(help_text="Its seat in the duel.")),
                ("callsign", models.CharField(max_length=200)),
                ("autopilot", models.BooleanField()),
                ("awaited", models.BooleanField(default=False)),
                (
                    "fresh_from",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="An order based on an earlier version of the bout is stale.",
                    ),
                ),
                (
                    "misses",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Clocks run out in a row."
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stations",
                        to="matches.bout",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="In a practice.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("bout", "number"), name="station_number")
                ],
            },
        ),
    ]
