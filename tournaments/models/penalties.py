from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.tournaments import Entrant


class Penalty(models.Model):
    """Match points taken off in one stage."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="penalties")
    stage = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField(_("Points to take off"))
    reason = models.CharField(_("Reason"), max_length=200)
    #: The last turn drawn when it was given, so that the earlier draws can still be checked.
    after_turn = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "penalties"

    def __str__(self) -> str:
        return f"#{self.entrant_id} -{self.points}"
