"""Points and the end of a game, told from the very options that score it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.engine.cards import COINS_FROM_ACE, SHORTEST_RUN, Card
from scoring.engine.rules import Rules
from scoring.views.lesson_play import declaring
from scoring.words import RANK_NAMES, point_name


@dataclass(frozen=True)
class Point:
    name: str
    worth: str
    text: str
    cards: tuple[Card, ...] = ()
    #: A card of each rank with what it adds to a primiera.
    values: tuple[tuple[tuple[Card], float], ...] = ()


def points(rules: Rules) -> list[Point]:
    return [_point(rules, point) for point in rules.points]


def _point(rules: Rules, point: str) -> Point:
    name = point_name(rules, point)
    if point in rules.card_points:
        cards, worth = rules.card_points[point]
        text = ngettext("To whoever takes this card.", "To whoever takes all of these cards.", len(cards))
        return Point(name, str(worth).replace("-", "\N{MINUS SIGN}"), text, cards)
    if point == "run":
        text = _(
            "To whoever takes these three: one point for each card of the unbroken run from the ace, "
            "up to %(most)s."
        ) % {"most": rules.run_max}
        span = "\N{EN DASH}".join(map(str, sorted({SHORTEST_RUN, rules.run_max})))
        return Point(name, span, text, COINS_FROM_ACE[:SHORTEST_RUN])
    if point == "declared":
        text = _("Certain hands score if you show them before you play.")
        values = " · ".join(map(str, rules.declaration_values))
        return Point(name, values, f"{text} {declaring(rules)}".strip())
    if point == "primiera":
        worths = tuple(((f"{rank}C",), value) for rank, value in rules.rank_values.items())
        return Point(name, "1", _primiera(rules), values=worths if rules.primiera == "sum" else ())
    texts = {
        "carte": _("To whoever takes the most cards."),
        "denari": _("To whoever takes the most coins (diamonds, in French suits)."),
        "scope": _("For each time you clear the table."),
        "ace_sweeps": _("For each time your ace takes the whole table."),
    }
    return Point(name, "1", texts[point])


def _primiera(rules: Rules) -> str:
    if rules.primiera == "sum":
        missing = {
            "out": _("Without all four suits you cannot score it."),
            "fewer-lose": _("More suits beat fewer, whatever the totals."),
            "zero": _("A missing suit just adds nothing."),
        }
        method = _("Add the values below for your best card in each suit. The highest total scores.")
        return f"{method} {missing[rules.missing_suit]}"
    most = _("To whoever takes the most sevens.")
    later = ", ".join(str(RANK_NAMES[rank]) for rank in rules.primiera_ranks[1:])
    then = _("Those who share the lead go on to count: %(ranks)s.") % {"ranks": later}
    return f"{most} {then}" if later else most


def winning(rules: Rules) -> list[str]:
    steps = [_fixed_rounds(rules.rounds)] if rules.rounds else _to_the_target(rules)
    if rules.ten_coins_win:
        steps.append(_("Taking all ten coins in one round wins the game at once."))
    return steps


def _fixed_rounds(count: int) -> str:
    return ngettext(
        "The game lasts %(count)s round. The highest total wins; a shared lead is a draw.",
        "The game lasts %(count)s rounds. The highest total wins; a shared lead is a draw.",
        count,
    ) % {"count": count}


def _to_the_target(rules: Rules) -> list[str]:
    finishes = {
        "highest": _("If several get there, the highest total wins. If they are level, play on."),
        "two-clear": _("You must also lead everyone by two points. Otherwise play on."),
        "in-order": _(
            "Points are added one kind at a time, in the order above. "
            "The first to be at the target and alone in front wins."
        ),
    }
    steps = [
        _("Play rounds until someone reaches %(target)s.") % {"target": rules.target},
        finishes[rules.finish],
    ]
    if rules.cappotto:
        steps.append(_("Cappotto: 7 points or more win at once if nobody else has more than 0."))
    return steps
