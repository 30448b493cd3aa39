"""Hashed, compressed static files, collected once for each release."""

from django.conf import settings
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedModules(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 30  # one for each link in the longest chain of imports


def collect() -> None:
    done = settings.STATIC_ROOT / f"release-{settings.RELEASE}"
    if not done.exists():
        unused = ["django_htmx/ext/*"]  # their imports name no file, which hashing refuses
        call_command("collectstatic", interactive=False, clear=True, ignore_patterns=unused, verbosity=0)
        done.touch()
