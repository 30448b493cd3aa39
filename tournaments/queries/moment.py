from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

BEGIN = {"postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", "sqlite": "BEGIN DEFERRED"}
begun = ContextVar("begun", default=False)


@contextmanager
def one_moment() -> Iterator[None]:
    """Several queries see the same data, whatever is saved meanwhile, and keep no writer waiting.

    `atomic` would not do: on PostgreSQL each query sees later writes, and on SQLite it takes the write lock.
    """
    if connection.in_atomic_block or begun.get():  # a service, which holds the lock, or a longer moment
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        begun.set(True)
        try:
            yield
        finally:
            begun.set(False)
            cursor.execute("ROLLBACK")
