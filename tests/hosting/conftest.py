from uuid import uuid4

import psycopg
import pytest
from django.db import connection

from tests.hosting.servers import database_url


@pytest.fixture(scope="session")
def postgresql():
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL: run .ci/with-postgresql uv run pytest -m postgresql")


@pytest.fixture
def empty_database(postgresql):
    """Its URL."""
    name = f"scopa_{uuid4().hex}"
    with psycopg.connect(database_url("postgres"), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield database_url(name)
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
