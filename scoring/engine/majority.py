"""Who has the most, when the counts may be only partly known."""

from collections.abc import Iterator, Sequence

from scoring.engine.holdings import Span

#: The side that takes a point, or None when nobody does.
Outcome = int | None


def sole_leader(scores: Sequence[float]) -> Outcome:
    """The side strictly ahead of all others; a shared lead scores for nobody."""
    top = max(scores)
    return scores.index(top) if scores.count(top) == 1 else None


def outcomes_of_most(spans: Sequence[Span]) -> Iterator[Outcome]:
    """Every way in which "most cards" or "most coins" can still turn out, perhaps with repeats."""
    total = len(spans[0].group)
    spare = total - sum(span.low for span in spans)
    for top in range(max(span.high for span in spans), max(span.low for span in spans) - 1, -1):
        # What it takes from the spare cards to bring each side that can get there up to the top.
        needs = {side: top - span.low for side, span in enumerate(spans) if span.high >= top}
        for side, need in needs.items():
            others = [span for other, span in enumerate(spans) if other != side]
            room = top + sum(min(span.high, top - 1) for span in others)
            if need <= spare and room >= total and all(span.low < top for span in others):
                yield side
        room = sum(min(span.high, top) for span in spans)
        if len(needs) > 1 and sum(sorted(needs.values())[:2]) <= spare and room >= total:
            yield None
