"""What a finished game leaves to look at and to pass on."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from scoring.charts import Chart, line_chart
from scoring.engine.game import Sheet


@dataclass(frozen=True)
class Keepsake:
    chart: Chart
    #: Plain text, to paste into a chat.
    summary: str


def keepsake(sheet: Sheet, names: Sequence[str], heading: str, verdict: str, url: str) -> Keepsake:
    running = [
        (name, [0, *(scored.totals[side] for scored in sheet.rounds)]) for side, name in enumerate(names)
    ]
    told = "; ".join(f"{name} {', '.join(map(str, totals[1:]))}" for name, totals in running)
    labels = [str(number) for number in range(len(sheet.rounds) + 1)]
    chart = line_chart(running, labels, gettext("Totals after each round: %(totals)s") % {"totals": told})
    scores = " – ".join(f"{name} {total}" for name, total in zip(names, sheet.totals, strict=True))
    rounds = ", ".join("–".join(map(str, scored.scores)) for scored in sheet.rounds)
    lines = heading, scores, verdict, gettext("Rounds: %(rounds)s") % {"rounds": rounds}, url
    return Keepsake(chart, "\n".join(lines))
