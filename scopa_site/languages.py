"""The languages spoken, shared by the site and by the commands that need no site."""

import locale
import os
from pathlib import Path

LANGUAGES = [("it", "Italiano"), ("en", "English"), ("es", "Español"), ("fr", "Français")]
LOCALE_PATHS = [Path(__file__).parent / "locale"]


def of_terminal() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    code = name[:2].lower()
    return code if code in dict(LANGUAGES) else "en"
