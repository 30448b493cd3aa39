"""The backup file: a zip of a label, the database and the secret key."""

import json
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from scopa_site import database
from scopa_site.data_folder import DATABASE, SECRET_KEY

FORMAT, VERSION = "scopa-backup", 1
LABEL = "backup.json"
MB = 1024 * 1024
#: Unpacked, in bytes.
LARGEST = {LABEL: 4096, SECRET_KEY: 4096, DATABASE: 2000 * MB}
LARGEST_FILE = sum(LARGEST.values())
UNFINISHED = ".unfinished-"
#: What a full, missing or damaged disk raises.
FAILURES = (OSError, sqlite3.Error)


class Unusable(Exception):
    """Says, in a sentence, why a backup cannot be made or restored."""


def cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def own_database() -> Path:
    path = database.sqlite_path()
    if path is None:
        raise Unusable(_("This installation keeps its data in PostgreSQL: use pg_dump and pg_restore."))
    return path


def write(target: Path) -> None:
    """The file appears whole or not at all. The copy is of one instant, and holds up no writer."""
    label = {
        "format": FORMAT,
        "version": VERSION,
        "release": version("scopa-club"),
        "made_at": timezone.now().isoformat(timespec="seconds"),
    }
    with TemporaryDirectory(prefix=UNFINISHED, dir=target.parent) as folder:
        copy, packed = Path(folder, DATABASE), Path(folder, "backup.zip")
        with database.read_only(own_database()) as live, closing(sqlite3.connect(copy)) as still:
            live.backup(still)
            still.execute("PRAGMA journal_mode=DELETE")  # so that it is one file, wherever it is opened
        if copy.stat().st_size > LARGEST[DATABASE]:
            raise too_large()
        packed.touch(mode=0o600)
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(LABEL, json.dumps(label))
            archive.writestr(SECRET_KEY, settings.SECRET_KEY)
            archive.write(copy, DATABASE)
        put_in_place(packed, target)


def put_in_place(finished: Path, target: Path) -> None:
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    finished.replace(target)


def unpack(source: Path, folder: Path) -> None:
    """Leaves a checked database and secret key in the folder."""
    if source.stat().st_size > LARGEST_FILE:
        raise too_large()
    try:
        with ZipFile(source) as archive:
            check_label(archive)
            for name in (SECRET_KEY, DATABASE):
                extract(archive, name, folder)
        key = (folder / SECRET_KEY).read_text(encoding="utf-8")
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
        raise damaged() from error
    if not key or not database.is_sound(folder / DATABASE):
        raise damaged()
    try:
        migrations = database.applied_in(folder / DATABASE)
    except sqlite3.DatabaseError as error:
        raise damaged() from error
    if ("tournaments", "0001_initial") not in migrations:
        raise damaged()
    if database.is_newer(migrations):
        raise newer()


def check_label(archive: ZipFile) -> None:
    # Other methods unpack without bound, whatever size the file declares.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
        raise damaged()
    if "club.json" in archive.namelist():
        raise Unusable(
            _("This file is a club's data, not a backup. In the club's Settings, press “Download a backup”.")
        )
    with archive.open(LABEL) as member:
        label = json.loads(member.read(LARGEST[LABEL]))
    if not isinstance(label, dict) or label.get("format") != FORMAT:
        raise damaged()
    if label["version"] != VERSION:
        raise newer()


def extract(archive: ZipFile, name: str, folder: Path) -> None:
    size = archive.getinfo(name).file_size  # `zipfile` gives no more than this
    if size > LARGEST[name]:
        raise too_large()
    if size > shutil.disk_usage(folder).free:
        raise Unusable(
            _("The disk has no room for this backup: free %(size)s MB.") % {"size": size // MB + 1}
        )
    (folder / name).touch(mode=0o600)
    with archive.open(name) as member, (folder / name).open("wb") as file:
        shutil.copyfileobj(member, file)


def damaged() -> Unusable:
    return Unusable(_("This file is not a backup of Scopa Club, or it is damaged."))


def newer() -> Unusable:
    return Unusable(_("This backup comes from a newer release of Scopa Club: update the program first."))


def too_large() -> Unusable:
    return Unusable(_("A backup holds at most %(size)s MB of data.") % {"size": LARGEST[DATABASE] // MB})
