import re
import sqlite3
from contextlib import closing

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.site.server import scopa, serving


def test_a_forgotten_password_is_reset_while_the_server_runs(tmp_path):
    assert "no organiser yet" in scopa(tmp_path, "password").stderr
    with serving(tmp_path, "--demo") as server:
        folder = re.search(r"kept in (.+)", server.output)[1]
        assert scopa(folder, "password", "nobody").stderr.endswith("accounts: demo\n")
        assert "match" in scopa(folder, "password", "demo", typed="napola-123\nnapola-124\n").stderr
        assert scopa(folder, "password", "demo", typed="napola-123\n" * 2).returncode == 0
        with closing(sqlite3.connect(f"{folder}/scopa.sqlite3")) as database:
            [(stored,)] = database.execute("select password from auth_user")
    assert PBKDF2PasswordHasher().verify("napola-123", stored)
