"""Copy a laptop's data folder into the empty PostgreSQL database of DATABASE_URL."""

import argparse
from pathlib import Path

from django.core.management import call_command
from django.db import Error, connection
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from scopa_site import data_folder, database
from scopa_site.commands.site import LOCK, Stop, open_site, who_has
from scopa_site.hosting import moving, starting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="the laptop's data folder, or a copy of it")


def run(args: argparse.Namespace) -> int:
    open_site()
    folder: Path = args.folder
    source = folder / data_folder.DATABASE
    if connection.vendor != "postgresql":
        raise Stop(_("Set DATABASE_URL to the PostgreSQL database that is to take the data."))
    if not source.is_file() or not database.is_sound(source):
        raise Stop(_("%(folder)s holds no database that can be read.") % {"folder": folder})
    try:
        with FileLock(folder / LOCK, blocking=False), starting.one_at_a_time():
            rows = move(source)
    except Timeout as error:  # what that server saved from now on would be left behind
        raise Stop(who_has(folder)) from error
    except moving.NotEmpty as error:
        raise Stop(_("The PostgreSQL database is not empty. Nothing was changed.")) from error
    except (Error, OSError) as error:
        cause = " ".join(str(error).split())
        raise Stop(_("Nothing was copied (%(cause)s).") % {"cause": cause}) from error
    print(_("Rows copied: %(rows)s. The laptop's data is as it was.") % {"rows": rows})
    return 0


def move(source: Path) -> int:
    applied = database.applied_in(source)
    if database.is_newer(applied):
        raise Stop(database.newer_sentence())
    moving.check_empty()
    call_command("migrate", verbosity=0)
    if applied != database.applied():
        raise Stop(_("This data is from an older release: run “scopa serve” on it once, then try again."))
    return moving.copy(source)
