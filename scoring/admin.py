"""For repairs only. Rounds are history, so they can be read here but not changed."""

from typing import TYPE_CHECKING

from django.contrib import admin
from django.http import HttpRequest

from scoring.models import Game, Round

if TYPE_CHECKING:
    GameAdminBase = admin.ModelAdmin[Game]
    RoundInlineBase = admin.TabularInline[Round, Game]
else:
    GameAdminBase, RoundInlineBase = admin.ModelAdmin, admin.TabularInline


class RoundInline(RoundInlineBase):
    model = Round
    fields = readonly_fields = ("revision", "number", "entry", "held", "by", "created_at")
    can_delete = False
    max_num = 0


@admin.register(Game)
class GameAdmin(GameAdminBase):
    list_display = ("__str__", "host", "version", "updated_at")
    list_filter = ("host",)
    fields = readonly_fields = ("rules", "sides", "players", "host", "stopped_after", "version", "view_token")
    inlines = (RoundInline,)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
