"""The geometry of a line chart, for `scoring/_chart.html` to draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

LEFT, RIGHT, TOP, BOTTOM = 42, 308, 10, 150
MOST_TICKS = 5

#: A place along an axis, and its label.
Tick = tuple[int, str]


@dataclass(frozen=True)
class Series:
    name: str
    points: str
    end: tuple[int, int]


@dataclass(frozen=True)
class Chart:
    #: What the chart shows, in words, for those who cannot see it.
    description: str
    series: list[Series]
    across: list[Tick]
    up: list[Tick]


def line_chart(
    lines: Sequence[tuple[str, Sequence[float]]], labels: Sequence[str], description: str
) -> Chart:
    """Each line has a name and a value for every label."""
    values = [value for _, line in lines for value in line]
    step = round_step(max(values) - min(values))
    low = floor(min(values) / step) * step
    high = max(ceil(max(values) / step) * step, low + step)

    def x(index: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * index / max(1, len(labels) - 1))

    def y(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    series = [
        Series(name, " ".join(f"{x(i)},{y(v)}" for i, v in enumerate(line)), (x(len(line) - 1), y(line[-1])))
        for name, line in lines
    ]
    fitting = (RIGHT - LEFT) // (8 * max(map(len, labels)) + 14)
    across = [(x(index), labels[index]) for index in range(0, len(labels), ceil(len(labels) / fitting))]
    return Chart(
        description, series, across, [(y(value), str(value)) for value in range(low, high + 1, step)]
    )


def round_step(span: float) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * MOST_TICKS)
