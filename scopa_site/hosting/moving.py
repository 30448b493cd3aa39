"""Copies an SQLite database into PostgreSQL, row for row and id for id."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Field, Model
from django.db.utils import ConnectionHandler

SOURCE = "laptop"
#: Migrating fills these by itself.
BOOKKEEPING = {"django_migrations", "django_content_type", "auth_permission"}


class NotEmpty(Exception):
    pass


def check_empty() -> None:
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - BOOKKEEPING:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                raise NotEmpty


def copy(path: Path) -> int:
    """All or nothing. Returns the number of rows."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
    with reading(path), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {tables}")  # a running server may have written since the first look
        check_empty()
        cursor.execute(f"TRUNCATE {tables}")  # the bookkeeping too takes the laptop's ids
        rows = sum(map(copy_table, models))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


@contextmanager
def reading(path: Path) -> Iterator[None]:
    source = {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{path.resolve().as_uri()}?mode=ro"}
    connections[SOURCE] = ConnectionHandler({"default": {}, SOURCE: source})[SOURCE]
    try:
        with transaction.atomic(SOURCE):
            yield
    finally:
        connections[SOURCE].close()
        del connections[SOURCE]


def copy_table(model: type[Model]) -> int:
    """In plain SQL, because saving a model would stamp it with today's date."""
    fields, quote = model._meta.concrete_fields, connection.ops.quote_name
    rows = model._base_manager.using(SOURCE).order_by("pk").values_list(*(field.attname for field in fields))
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})",
            [list(map(stored, fields, row)) for row in rows],
        )
    return len(rows)


def stored(field: "Field[Any, Any]", value: Any) -> Any:
    """In a column that cannot be NULL, None is JSON's null."""
    return None if value is None and field.null else field.get_db_prep_value(value, connection)
