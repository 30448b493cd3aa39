"""Which match goes to which table."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple


class Waiting(NamedTuple):
    """A match without a result."""

    id: int
    entrants: tuple[str, ...]
    table: int | None
    #: The table that the draw gave it, which it gets if that is free.
    wish: int


def seat(matches: Sequence[Waiting], tables: int | None) -> dict[int, int]:
    """Tables for the matches that can start. Each entrant plays their matches in the order given."""
    taken = {match.table for match in matches if match.table}
    busy = {entrant for match in matches if match.table for entrant in match.entrants}
    ready = []
    for match in matches:
        if match.table is None and busy.isdisjoint(match.entrants):
            ready.append(match)
        busy.update(match.entrants)
    room = tables or max([len(taken) + len(ready), *(match.wish for match in ready)])
    ready = ready[: max(0, room - sum(table <= room for table in taken))]
    given = {}
    for match in ready:
        if match.wish <= room and match.wish not in taken:
            given[match.id] = match.wish
            taken.add(match.wish)
    free = (table for table in count(1) if table not in taken)
    return given | {match.id: next(free) for match in ready if match.id not in given}
