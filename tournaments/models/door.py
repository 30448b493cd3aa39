"""Who is not, or no longer, among the entrants, and the link by which people sign up."""

from django.db import models
from django.urls import reverse

from scoring.models import new_token
from tournaments.models.clubs import Player
from tournaments.models.tournaments import Entrant, Tournament


class SignUp(models.Model):
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="sign_up")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    open = models.BooleanField(default=False)
    #: In entrants. One who signs up without a partner takes half a pair's place.
    cap = models.PositiveSmallIntegerField()
    #: Players whom the club knows only through this link, and forgets if they are removed.
    newcomers = models.ManyToManyField(Player, blank=True, related_name="+")

    def __str__(self) -> str:
        return str(self.tournament)

    def get_absolute_url(self) -> str:
        return reverse("tournaments:sign_up", args=[self.token])


class Outsider(models.Model):
    """A player or pair whom no draw sees, with all that they get back on being let in."""

    class Why(models.TextChoices):
        WAITING = "waiting"
        ABSENT = "absent"
        #: Kept only while the desk holds their fee.
        REMOVED = "removed"

    KEPT = ("nickname", "paid", "half_paid", "signed_up")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="outsiders")
    why = models.CharField(max_length=8, choices=Why)
    first = models.ForeignKey(Player, models.CASCADE, related_name="+")
    second = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    number = models.PositiveIntegerField(null=True, blank=True)
    seeding = models.PositiveIntegerField(null=True, blank=True)
    seeded = models.BooleanField(default=False)
    nickname = models.CharField(max_length=40, blank=True)
    paid = models.BooleanField(default=False)
    half_paid = models.BooleanField(default=False)
    signed_up = models.BooleanField(default=False)
    kept_table = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return " / ".join(map(str, self.players))

    @property
    def players(self) -> list[Player]:
        return [self.first, self.second] if self.second else [self.first]


class Substitution(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="substitutions")
    left = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    came = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.left} → {self.came}"
