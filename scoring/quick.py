"""For polls, where building a query costs several times as much as running it."""

from typing import Any

from django.db import connection


def row(sql: str, *values: object) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)  # type: ignore[arg-type]
        found: tuple[Any, ...] | None = cursor.fetchone()
    return found
