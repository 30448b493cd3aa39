"""What the commands that use the data folder have in common."""

import os
import tempfile
from gettext import translation

import django
from django.utils.translation import activate

from scopa_site import data_folder, languages
from tournaments.engine.text import gettext_noop


class Stop(Exception):
    """Ends a command with one plain sentence."""


def open_site() -> None:
    try:
        tempfile.TemporaryFile(dir=data_folder.prepare()).close()
    except OSError as error:
        sentence = gettext_noop(
            "Cannot write to %(folder)s (%(cause)s): set SCOPA_DATA_DIR to another folder."
        )
        # Django's own translation needs the settings, and they need this folder.
        words = translation("django", languages.LOCALE_PATHS[0], [languages.of_terminal()], fallback=True)
        values = {"folder": data_folder.location(), "cause": error.strerror}
        raise Stop(words.gettext(sentence) % values) from error
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scopa_site.settings")
    django.setup()
    activate(languages.of_terminal())
