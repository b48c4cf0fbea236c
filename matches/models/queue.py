from django.db import models
from django.utils import timezone

from league.models import Mech, Pilot


class QueueSpot(models.Model):
    """A pilot waiting for a match."""

    pilot = models.OneToOneField(Pilot, models.PROTECT, related_name="+")
    mech = models.ForeignKey(
        Mech,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for the loaner.",
    )
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["queued_at", "pk"]

    def __str__(self) -> str:
        return str(self.pilot)
