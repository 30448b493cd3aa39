import re
import shutil
import subprocess
import sys
import tomllib
from datetime import date

import polib
import pytest
from django.conf import settings
from django.utils import translation
from django.utils.formats import date_format

from tests.site.server import environment

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
PLACEHOLDER = re.compile(r"%\(\w+\)\w|%%")


def placeholders(text):
    return set(PLACEHOLDER.findall(text))


def catalogue(root, language):
    return polib.pofile(root / "scopa_site" / "locale" / language / "LC_MESSAGES" / "django.po")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_translation_is_filled_in_with_its_placeholders(language):
    for entry in catalogue(settings.BASE_DIR, language):
        assert entry.translated(), entry.msgid
        for index, text in (entry.msgstr_plural or {0: entry.msgstr}).items():
            source = entry.msgid_plural if index else entry.msgid
            # A singular may spell out the number that its English leaves unsaid.
            allowed = [placeholders(source), placeholders(entry.msgid_plural or source)]
            assert placeholders(text) in allowed, (entry.msgid, index)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_ruleset_has_all_its_text_in_every_language(language):
    files = sorted((settings.BASE_DIR / "scoring" / "rulesets").glob("*.toml"))
    assert files
    for file in files:
        text = tomllib.loads(file.read_text(encoding="utf-8"))["text"]
        filled = {key for key, value in text.get(language, {}).items() if value}
        assert filled == set(text["en"]), file.name


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "5 March 2026"), ("it", "5 mar 2026"), ("es", "5 de marzo de 2026"), ("fr", "5 mars 2026")],
)
def test_a_date_is_written_as_each_language_writes_it_in_a_sentence(language, written):
    with translation.override(language):
        assert date_format(date(2026, 3, 5)) == written


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs gettext")
def test_no_string_in_the_source_is_missing_from_a_catalogue(tmp_path):
    for name in ("scopa_site", "scoring", "tournaments", "templates"):
        shutil.copytree(settings.BASE_DIR / name, tmp_path / name)
    extract = [sys.executable, "-m", "django", "makemessages", "--all", "--settings=scopa_site.settings"]
    subprocess.run(extract, cwd=tmp_path, env=environment(tmp_path / "data"), check=True, capture_output=True)
    for language in LANGUAGES:
        found = catalogue(tmp_path, language)
        assert [entry.msgid for entry in found if not entry.obsolete and not entry.translated()] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_plural_has_as_many_forms_as_its_catalogue_declares(language):
    # A form that is declared but absent falls back to English without a word.
    found = catalogue(settings.BASE_DIR, language)
    declared = int(re.search(r"nplurals=(\d+)", found.metadata["Plural-Forms"])[1])
    assert {len(entry.msgstr_plural) for entry in found if entry.msgid_plural} == {declared}
