"""Makes a format out of a function that builds a bracket."""

from collections.abc import Callable
from dataclasses import replace

from tournaments.engine.bracket import Bracket, depth
from tournaments.engine.bracket_seeding import apart_from_group_mates, seats_as_played
from tournaments.engine.field import Field
from tournaments.engine.format import Fixture, Format, Outline, Schedule, Seats
from tournaments.engine.stage import Stage


def bracket_format(
    key: str,
    name: str,
    summary: str,
    build: Callable[[Field], Bracket],
    outline: Callable[[Stage, int], Outline],
    options: tuple[str, ...],
) -> Format:
    def schedule(field: Field) -> Schedule:
        bracket = build(field)
        fixtures = [Fixture(slot.turn, match, slot.drawn) for slot in bracket.slots if (match := slot.match)]
        opening = {e for turn, match, _ in fixtures if turn == field.first_turn for e in match.entrants}
        byes = [entrant for entrant in field.entrants if entrant not in opening]
        fixtures.sort(key=lambda fixture: fixture.turn)
        return Schedule(fixtures, {field.first_turn: byes}, bracket.record.unclaimed())

    def as_played(field: Field) -> Seats:
        """The lines from every turn or, if the losers' side does not fit them, from the first few alone."""
        seats, tournament = field.seats, field.tournament
        for last in (*field.turns[-1:], *field.turns[: depth(len(field.entrants))]):
            so_far = tuple(turn for turn in tournament.turns if turn.number <= last.number)
            seats = seats_as_played(replace(field, tournament=replace(tournament, turns=so_far)))
            if not build(replace(field, seats=seats)).record.unclaimed():
                break
        return seats

    return Format(
        key=key,
        name=name,
        summary=summary,
        outline=outline,
        schedule=schedule,
        options=(*options, "final_best_of"),
        must_win=True,
        ranking=(),
        progress=lambda field: build(field).progress(),
        bracket=build,
        arrange=apart_from_group_mates,
        as_played=as_played,
    )
