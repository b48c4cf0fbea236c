import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.pilots


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "__first__"),
    ]

    operations = [
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("slug", models.SlugField(unique=True)),
                ("ruleset_name", models.CharField(default="dark-age", max_length=20)),
                ("settings", models.JSONField(default=dict)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "tables",
                    models.PositiveSmallIntegerField(
                        default=4, help_text="How many the store has."
                    ),
                ),
                (
                    "round_minutes",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="A table match's usual clock; 0 for none."
                    ),
                ),
                (
                    "invite_only",
                    models.BooleanField(default=False, help_text="Nobody joins without a code."),
                ),
                (
                    "address",
                    models.URLField(blank=True, help_text="Where printed sheets send phones."),
                ),
                (
                    "printed_addresses",
                    models.JSONField(default=list, help_text="Those on sheets in use."),
                ),
                ("webhook_url", models.URLField(blank=True, help_text="A secret.", max_length=500)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                (
                    "queue",
                    models.CharField(
                        choices=[
                            ("matches", "Matches"),
                            ("outbox", "Outbox"),
                            ("simulations", "Simulations"),
                        ],
                        default="matches",
                        max_length=12,
                    ),
                ),
                ("subject_id", models.BigIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "worker",
                    models.CharField(
                        blank=True, help_text="Who last took the lease.", max_length=40
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When its lease ends, or its message counts as lost.",
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "indexes": [models.Index(fields=["state", "due_at"], name="jobs_overdue")],
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "subject_id"), name="one_job_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                (
                    "run",
                    models.UUIDField(
                        blank=True, help_text="Shared by the nights of a weekly run.", null=True
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("place", models.CharField(blank=True, max_length=200)),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("cancelled", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="fixtures",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["starts_at", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Design",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=120)),
                ("code_key", models.TextField(editable=False)),
                ("name", models.CharField(max_length=60)),
                ("variant", models.CharField(blank=True, max_length=40)),
                ("points", models.PositiveSmallIntegerField()),
                ("figures", models.JSONField()),
                (
                    "is_house",
                    models.BooleanField(default=False, help_text="One of the starter designs."),
                ),
                ("on_sale", models.BooleanField(default=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="designs",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["points", "name", "pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "code_key"), name="design_code")
                ],
            },
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "closed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="nights",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["-date"],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "date"), name="one_night_a_date")
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("search_name", models.TextField(editable=False)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("judge", "Judge"),
                            ("organizer", "Organizer"),
                        ],
                        default="player",
                        max_length=12,
                    ),
                ),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                ("erased", models.BooleanField(default=False)),
                ("credits", models.IntegerField(default=0, editable=False)),
                (
                    "fees",
                    models.IntegerField(
                        default=0, editable=False, help_text="Paid to date, in cents."
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="players",
                        to="league.league",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="duplicates",
                        to="league.player",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["league", "search_name"], name="players_by_name")],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "user"), name="one_player_a_user"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("role", "player"), ("user__isnull", False), _connector="OR"
                        ),
                        name="staff_have_accounts",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deed", models.CharField(max_length=32)),
                ("facts", models.JSONField(default=dict)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for a worker.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="log",
                        to="league.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
                "ordering": ["-pk"],
                "indexes": [models.Index(fields=["league", "id"], name="log_in_order")],
            },
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("arrived_at", models.DateTimeField(auto_now_add=True)),
                ("left_at", models.DateTimeField(blank=True, null=True)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attendances",
                        to="league.night",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attendances",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("night", "player"), name="here_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=80)),
                ("opened_at", models.DateTimeField(auto_now_add=True)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "hall",
                    models.JSONField(default=dict, help_text="Its honours, frozen when it closes."),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("number__gt", 0)),
                        fields=("league", "number"),
                        name="season_number",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Occasion",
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
                        choices=[("match", "Match"), ("scene", "Scene")], max_length=12
                    ),
                ),
                ("title", models.CharField(max_length=120)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "concluded_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When it first had a whole result. Empty while it has none.",
                        null=True,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="occasions",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["season", "concluded_at"], name="occasions_in_order")
                ],
            },
        ),
        migrations.CreateModel(
            name="OneShot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("fee", models.PositiveIntegerField(default=0, help_text="In cents.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="one_shots",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="StepLog",
            fields=[
                (
                    "occasion",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="step_log",
                        serialize=False,
                        to="league.occasion",
                    ),
                ),
                ("keeper", models.CharField(max_length=20)),
                (
                    "secret",
                    models.CharField(
                        default=league.models.pilots.new_secret, editable=False, max_length=32
                    ),
                ),
                ("opening", models.JSONField(help_text="The state before the first step.")),
                ("state", models.JSONField(help_text="After the latest step that stands.")),
                ("public", models.JSONField(help_text="The keeper's summary of the state.")),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Rises with each step and undo."
                    ),
                ),
                (
                    "pulse",
                    models.PositiveIntegerField(
                        default=1, help_text="Rises when pages should reload."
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
        ),
        migrations.CreateModel(
            name="InitiativeRound",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveSmallIntegerField()),
                (
                    "picks",
                    models.JSONField(
                        default=dict, editable=False, help_text="Dice, by seat number."
                    ),
                ),
                (
                    "settled",
                    models.BooleanField(
                        default=False,
                        help_text="It has had an order. If that is undone, the judge rolls.",
                    ),
                ),
                (
                    "log",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="league.steplog",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("log", "turn"), name="one_round_a_turn")
                ],
            },
        ),
        migrations.CreateModel(
            name="Build",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("callsign", models.CharField(max_length=40)),
                ("callsign_key", models.TextField(editable=False)),
                ("points", models.PositiveSmallIntegerField()),
                ("declared", models.JSONField(help_text="The number of rolls on each table.")),
                ("points_lost", models.PositiveSmallIntegerField()),
                ("paid_up", models.BooleanField(default=False)),
                (
                    "dropped_out",
                    models.BooleanField(default=False, help_text="Left out of later draws."),
                ),
                (
                    "rolled",
                    models.JSONField(default=list, help_text="Each roll's table, dice and skill."),
                ),
                ("orders", models.JSONField(default=league.models.pilots.default_orders)),
                (
                    "secret",
                    models.CharField(
                        default=league.models.pilots.new_secret, editable=False, max_length=32
                    ),
                ),
                (
                    "typed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "design",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="builds",
                        to="league.design",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="builds",
                        to="league.oneshot",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="builds",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["callsign_key"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("event", "callsign_key"), name="build_callsign"
                    ),
                    models.UniqueConstraint(fields=("event", "player"), name="one_build_a_player"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Simulation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                (
                    "subject",
                    models.CharField(
                        help_text="What a client finds its latest by.", max_length=100
                    ),
                ),
                (
                    "digest",
                    models.CharField(help_text="Of the question, to spot a repeat.", max_length=64),
                ),
                ("seed", models.CharField(max_length=64)),
                (
                    "cost",
                    models.PositiveIntegerField(help_text="In eight-mech duels' worth of work."),
                ),
                ("urgent", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                (
                    "withdrawn",
                    models.BooleanField(default=False, help_text="Cancelled as out of date."),
                ),
                ("batches", models.PositiveSmallIntegerField()),
                ("batches_dealt", models.PositiveSmallIntegerField(default=0)),
                ("batches_done", models.PositiveSmallIntegerField(default=0)),
                (
                    "seconds",
                    models.FloatField(default=0, help_text="The simulators' time on its batches."),
                ),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("starts_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("dealt_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("result", models.JSONField(blank=True, null=True)),
                ("question", models.JSONField()),
                (
                    "asked_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="simulations",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["league", "kind", "subject"], name="simulations_by_subject"
                    ),
                    models.Index(fields=["league", "starts_at"], name="simulations_by_day"),
                    models.Index(
                        fields=["league", "kind", "state", "finished_at"], name="simulations_by_end"
                    ),
                    models.Index(fields=["state"], name="simulations_by_state"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("tally", models.JSONField(blank=True, null=True)),
                (
                    "bookmark",
                    models.JSONField(
                        blank=True, help_text="Where it was last put down.", null=True
                    ),
                ),
                (
                    "paused",
                    models.BooleanField(default=False, help_text="It waits to be dealt again."),
                ),
                (
                    "simulation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dealt",
                        to="league.simulation",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("simulation", "number"), name="one_batch_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Stable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("name_key", models.TextField(editable=False)),
                (
                    "founder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="stables",
                        to="league.player",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="stables",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["name_key"],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "name_key"), name="stable_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Pilot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("callsign", models.CharField(max_length=40)),
                ("callsign_key", models.TextField(editable=False)),
                ("ability_name", models.CharField(blank=True, max_length=12)),
                (
                    "training_due",
                    models.BooleanField(default=False, help_text="Has yet to name the free rolls."),
                ),
                ("paid_up", models.BooleanField(default=False)),
                ("alive", models.BooleanField(default=True)),
                ("retired", models.BooleanField(default=False)),
                (
                    "code",
                    models.CharField(
                        db_index=True,
                        default=league.models.pilots.new_code,
                        help_text="Printed on the sheet. It carries over between seasons.",
                        max_length=7,
                    ),
                ),
                (
                    "rating",
                    models.JSONField(
                        blank=True, help_text="After the latest rated match.", null=True
                    ),
                ),
                (
                    "orders",
                    models.JSONField(
                        default=league.models.pilots.default_orders,
                        help_text="How the autopilot fights.",
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=league.models.pilots.new_secret, editable=False, max_length=32
                    ),
                ),
                ("signed_in_at", models.DateTimeField(auto_now_add=True)),
                ("stones", models.IntegerField(default=0, editable=False)),
                ("experience", models.IntegerField(default=0, editable=False)),
                ("fame", models.IntegerField(default=0, editable=False)),
                ("wins", models.PositiveIntegerField(default=0, editable=False)),
                ("kills", models.PositiveIntegerField(default=0, editable=False)),
                ("matches", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "carried_from",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="carried_to",
                        to="league.pilot",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pilots",
                        to="league.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pilots",
                        to="league.season",
                    ),
                ),
                (
                    "applied_to",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="applicants",
                        to="league.stable",
                    ),
                ),
                (
                    "stable",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pilots",
                        to="league.stable",
                    ),
                ),
            ],
            options={
                "ordering": ["callsign_key"],
                "indexes": [
                    models.Index(
                        fields=[
                            "season",
                            "-fame",
                            "-wins",
                            "-kills",
                            "callsign_key",
                            "paid_up",
                            "id",
                        ],
                        name="pilot_standings",
                    ),
                    models.Index(
                        fields=["season", "stable", "paid_up", "fame", "wins", "kills"],
                        name="stable_standings",
                    ),
                    models.Index(
                        fields=["season", "player", "callsign_key"], name="pilots_by_player"
                    ),
                    models.Index(
                        condition=models.Q(("paid_up", False)),
                        fields=["season", "callsign_key"],
                        name="unpaid_pilots",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("season", "callsign_key"), name="callsign"),
                    models.UniqueConstraint(fields=("season", "code"), name="sheet_code"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                (
                    "occasion",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="scene",
                        serialize=False,
                        to="league.occasion",
                    ),
                ),
                ("system", models.CharField(max_length=12)),
                ("ended", models.BooleanField(default=False)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="scenes",
                        to="league.league",
                    ),
                ),
                (
                    "pilots",
                    models.ManyToManyField(
                        help_text="Those in it now. Empty once it has ended.",
                        related_name="open_scenes",
                        to="league.pilot",
                    ),
                ),
            ],
            options={
                "ordering": ["ended", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Mech",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.PositiveSmallIntegerField()),
                ("condition", models.JSONField()),
                ("traded_in", models.BooleanField(default=False)),
                ("damage", models.IntegerField(default=0, editable=False)),
                (
                    "design",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="mechs",
                        to="league.design",
                    ),
                ),
                (
                    "pilot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="mechs",
                        to="league.pilot",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="CharacterSheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name_key", models.TextField(editable=False, help_text="Of a stock character.")),
                ("data", models.JSONField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="character_sheets",
                        to="league.league",
                    ),
                ),
                (
                    "pilot",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="character_sheet",
                        to="league.pilot",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("pilot", None)),
                        fields=("league", "name_key"),
                        name="stock_character_name",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("weight_class", models.CharField(max_length=8)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("seated", "Seated"),
                            ("out", "Out"),
                            ("recorded", "Recorded"),
                            ("excused", "Excused"),
                        ],
                        default="seated",
                        max_length=8,
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("kills", models.PositiveSmallIntegerField(default=0)),
                ("may_order_legendary", models.BooleanField(default=False)),
                ("died", models.BooleanField(default=False)),
                (
                    "rating",
                    models.JSONField(
                        blank=True, help_text="The pilot's, after this match.", null=True
                    ),
                ),
                (
                    "carry_over",
                    models.PositiveIntegerField(blank=True, help_text="When recorded.", null=True),
                ),
                (
                    "recorded_after",
                    models.BigIntegerField(default=0, help_text="The pilot's last entry then."),
                ),
                (
                    "mech",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for the loaner.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="league.mech",
                    ),
                ),
                (
                    "occasion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="league.occasion",
                    ),
                ),
                (
                    "pilot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="league.pilot",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["pilot", "state"], name="appearances_by_state")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("occasion", "pilot"), name="one_appearance_each"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("state__in", ["seated", "out"])),
                        fields=("pilot",),
                        name="one_match_at_a_time",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Roll",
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
                        choices=[("ability", "Ability"), ("skill", "Skill"), ("death", "Death")],
                        max_length=8,
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Counts this pilot's rolls of this kind."
                    ),
                ),
                ("dice", models.JSONField()),
                (
                    "undone_on",
                    models.CharField(
                        blank=True,
                        help_text="The table of a removed skill, until it is rolled again.",
                        max_length=12,
                    ),
                ),
                ("typed_for_own_pilot", models.BooleanField(default=False)),
                ("rolled_at", models.DateTimeField(auto_now_add=True)),
                (
                    "appearance",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rolls",
                        to="league.appearance",
                    ),
                ),
                (
                    "pilot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rolls",
                        to="league.pilot",
                    ),
                ),
                (
                    "typed_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty when the server rolled.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("pilot", "kind", "number"), name="roll_number"),
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "ability")),
                        fields=("pilot",),
                        name="one_ability_roll",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "death")),
                        fields=("appearance",),
                        name="one_death_roll",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PilotSkill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24)),
                ("table", models.CharField(max_length=12)),
                ("weight_class", models.CharField(blank=True, max_length=8)),
                (
                    "pilot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="skills",
                        to="league.pilot",
                    ),
                ),
                (
                    "roll",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="skill",
                        to="league.roll",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "account",
                    models.CharField(
                        choices=[
                            ("stones", "Stones"),
                            ("experience", "Experience"),
                            ("fame", "Fame"),
                            ("damage", "Damage"),
                            ("credits", "Credits"),
                            ("fees", "Fees"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("sign_in_fee", "Sign In Fee"),
                            ("match_fee", "Match Fee"),
                            ("one_shot_fee", "One Shot Fee"),
                            ("entry", "Entry"),
                            ("entry_returned", "Entry Returned"),
                            ("starting_stones", "Starting Stones"),
                            ("rich", "Rich"),
                            ("purse", "Purse"),
                            ("bounty", "Bounty"),
                            ("bonus", "Bonus"),
                            ("prize", "Prize"),
                            ("fine", "Fine"),
                            ("match_damage", "Match Damage"),
                            ("repair", "Repair"),
                            ("free_repair", "Free Repair"),
                            ("purchase", "Purchase"),
                            ("trade_in", "Trade In"),
                            ("skill_order", "Skill Order"),
                            ("order_withdrawn", "Order Withdrawn"),
                            ("carry_over", "Carry Over"),
                            ("refund", "Refund"),
                            ("repair_refund", "Repair Refund"),
                            ("knock_on", "Knock On"),
                            ("skill_removed", "Skill Removed"),
                            ("adjustment", "Adjustment"),
                            ("merge", "Merge"),
                            ("from_paper", "From Paper"),
                            ("from_last_season", "From Last Season"),
                        ],
                        max_length=20,
                    ),
                ),
                ("amount", models.IntegerField()),
                ("details", models.JSONField(default=dict)),
                (
                    "method",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("cash", "Cash"),
                            ("card", "Card"),
                            ("credit", "Store credit"),
                            ("comped", "Comped"),
                        ],
                        max_length=8,
                    ),
                ),
                ("night", models.DateField()),
                ("posted_at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty when a worker settled the match.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "mech",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="league.mech",
                    ),
                ),
                (
                    "occasion",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="league.occasion",
                    ),
                ),
                (
                    "pilot",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="league.pilot",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="league.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger entries",
                "ordering": ["pk"],
                "indexes": [
                    models.Index(
                        fields=["pilot", "account", "cause", "occasion", "amount"], name="earnings"
                    ),
                    models.Index(fields=["season", "account", "night"], name="entries_by_night"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("account__in", ["stones", "experience", "fame"]),
                                ("pilot__isnull", False),
                            ),
                            models.Q(
                                ("account", "damage"),
                                ("mech__isnull", False),
                                ("pilot__isnull", False),
                            ),
                            models.Q(
                                ("account__in", ["credits", "fees"]), ("player__isnull", False)
                            ),
                            _connector="OR",
                        ),
                        name="entry_has_its_holder",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SkillOrder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=12)),
                ("rolled", models.BooleanField(default=False)),
                (
                    "appearance",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="orders",
                        to="league.appearance",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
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
                            ("claim", "Claim"),
                            ("judge", "Judge"),
                            ("stable", "Stable"),
                            ("password", "Password"),
                        ],
                        max_length=8,
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "used_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invitations",
                        to="league.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        help_text="The walk-in to be claimed, or whoever needs a new password.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="claims",
                        to="league.player",
                    ),
                ),
                (
                    "stable",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invitations",
                        to="league.stable",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "version",
                    models.PositiveIntegerField(help_text="The log's, once this was taken."),
                ),
                ("kind", models.CharField(max_length=32)),
                ("taken_at", models.DateTimeField(auto_now_add=True)),
                ("asked", models.JSONField(default=dict)),
                (
                    "told",
                    models.JSONField(
                        help_text="Its lines and dice, which are shown without the rules."
                    ),
                ),
                ("used_dice", models.BooleanField()),
                ("state", models.JSONField(help_text="After it.")),
                (
                    "final",
                    models.TextField(
                        blank=True, help_text="Why it cannot be undone, if it cannot."
                    ),
                ),
                ("undone_at", models.DateTimeField(blank=True, null=True)),
                ("undone_version", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "taken_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for a worker.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undone_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "log",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="league.steplog",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
                "constraints": [
                    models.UniqueConstraint(fields=("log", "number"), name="step_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="HeldUpload",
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
                        choices=[("catalogue", "Catalogue"), ("pilots", "Pilots")], max_length=12
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("data", models.BinaryField()),
                ("expires_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="held_uploads",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("league", "user", "kind"), name="one_upload_each"
                    )
                ],
            },
        ),
    ]
