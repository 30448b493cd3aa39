import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.conf import settings

from tests.site.server import environment

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
PLACEHOLDER = re.compile(r"%\(\w+\)\w")


def catalogue(root, language):
    return polib.pofile(root / "scopa_site" / "locale" / language / "LC_MESSAGES" / "django.po")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_translation_is_filled_in_with_its_placeholders(language):
    for entry in catalogue(settings.BASE_DIR, language):
        assert entry.translated(), entry.msgid
        last = list(entry.msgstr_plural.values())[-1] if entry.msgid_plural else entry.msgstr
        assert set(PLACEHOLDER.findall(last)) == set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs gettext")
def test_no_string_in_the_source_is_missing_from_a_catalogue(tmp_path):
    for name in ("scopa_site", "scoring", "tournaments", "templates"):
        shutil.copytree(settings.BASE_DIR / name, tmp_path / name)
    extract = [sys.executable, "-m", "django", "makemessages", "--all", "--settings=scopa_site.settings"]
    subprocess.run(extract, cwd=tmp_path, env=environment(tmp_path / "data"), check=True, capture_output=True)
    for language in LANGUAGES:
        found = catalogue(tmp_path, language)
        assert [entry.msgid for entry in found if not entry.obsolete and not entry.translated()] == []
