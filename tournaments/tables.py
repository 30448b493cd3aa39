from collections.abc import Sequence
from typing import Any

import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournaments import explanations
from tournaments.engine.field import Field
from tournaments.engine.metrics import HEAD_TO_HEAD, METRICS
from tournaments.engine.standings import Row, ranking_of
from tournaments.models import Player

ON_A_PHONE = 3


class Figure(tables.Column):  # type: ignore[misc]
    """A number under a short heading; the first click puts the highest on top."""

    def __init__(self, short: Any, name: Any, css: str = "", **options: Any) -> None:
        cell = {"class": f"figure {css}"}
        super().__init__(short, attrs={"th": cell, "td": cell}, initial_sort_descending=True, **options)
        self.full_name = name

    def render(self, value: Any) -> str:
        return explanations.figure(value)


class StandingsTable(tables.Table):  # type: ignore[misc]
    rank = tables.Column("#", attrs={"td": {"class": "number rank"}})
    name = tables.Column(_("Entrant"), attrs={"td": {"class": "who"}})

    class Meta:
        row_attrs = {"class": lambda record: "through" if record["through"] else ""}

    def render_name(self, value: str, record: dict[str, Any]) -> str:
        return format_html(
            '<b>{}</b>{}<small class="why {}">{}</small>',
            value,
            format_html(' <span class="badge {}">{}</span>', *record["badge"]) if record["badge"] else "",
            "" if record["obvious"] else "tie",
            capfirst(record["why"]),
        )

    @classmethod
    def of(cls, field: Field, rows: Sequence[Row], through: Sequence[str], sort: str) -> "StandingsTable":
        ranking = [key for key in ranking_of(field.stage) if key != HEAD_TO_HEAD]
        metrics = [
            (key, Figure(gettext(METRICS[key].short), gettext(METRICS[key].name), css))
            for key, css in zip(
                ranking, ["number lead", *[""] * (ON_A_PHONE - 1), *["wide"] * 32], strict=False
            )
        ]
        record = [
            ("played", Figure(pgettext_lazy("matches played", "P"), _("matches played"))),
            ("won", Figure(pgettext_lazy("matches won", "W"), _("matches won"), "wide" if ranking else "")),
            ("drawn", Figure(pgettext_lazy("matches drawn", "D"), _("matches drawn"), "wide")),
            ("lost", Figure(pgettext_lazy("matches lost", "L"), _("matches lost"), "wide")),
        ]
        return cls(
            [line(field, row, row.entrant in through) for row in rows],
            extra_columns=[*metrics[:1], *record, *metrics[1:]],
            exclude=() if any(row.drawn for row in rows) else ("drawn",),
            order_by=sort,
        )


def line(field: Field, row: Row, through: bool) -> dict[str, Any]:
    entrant = field.tournament.by_id[row.entrant]
    badge = None
    if entrant.leaves:
        badge = "", gettext("withdrew")
    elif row.reached:
        badge = "green" if row.reached.code == "won-in" else "", explanations.reached(row.reached)
    elif through:
        badge = "green", gettext("goes through")
    return {
        **row.metrics,
        **{name: getattr(row, name) for name in ("entrant", "rank", "played", "won", "drawn", "lost")},
        "name": entrant.name,
        "badge": badge,
        "through": through,
        "why": explanations.above(row.above),
        "obvious": not row.played or bool(row.reached) or row.above.values.get("level_on") == [],
    }


class PlayersTable(tables.Table):  # type: ignore[misc]
    name = tables.Column(_("Name"))
    matches = Figure(_("Matches"), _("matches played"))
    change = tables.Column("", accessor="pk", orderable=False, attrs={"td": {"class": "figure"}})

    def render_change(self, record: Player) -> str:
        url = reverse("tournaments:edit_player", args=[record.club.slug, record.pk])
        return format_html('<a class="button small" href="{}">{}</a>', url, gettext("Change"))
