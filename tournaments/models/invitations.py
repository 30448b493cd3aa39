from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from scoring.models import new_token
from tournaments.models.clubs import Club, Role

GOOD_FOR = timedelta(days=7)


def expiry() -> datetime:
    return timezone.now() + GOOD_FOR


class Invitation(models.Model):
    """A link that works once: to join the club in a role or, with an account, to choose a new password."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role, null=True, blank=True)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    expires_at = models.DateTimeField(default=expiry)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.club} {self.account or self.get_role_display()}"

    def get_absolute_url(self) -> str:
        return reverse("tournaments:invitation", args=[self.token])
