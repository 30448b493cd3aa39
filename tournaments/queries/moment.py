from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

BEGIN = {"postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", "sqlite": "BEGIN DEFERRED"}


@contextmanager
def one_moment() -> Iterator[None]:
    """Several queries see the same data, whatever is saved meanwhile, and keep no writer waiting.

    `atomic` would not do: on PostgreSQL each query sees later writes, and on SQLite it takes the write lock.
    """
    if connection.in_atomic_block:  # a service, which holds the lock
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
