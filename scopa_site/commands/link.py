"""Print the link that creates the first organiser. A hosted server keeps it out of its log."""

import argparse

from django.conf import settings
from django.utils.translation import gettext as _

from scopa_site import database
from scopa_site.commands.site import Stop, open_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    open_site()
    from scopa_site import first_run  # needs Django to be set up

    if not database.applied():
        raise Stop(_("Start “scopa serve” first."))
    if not (path := first_run.path()):
        raise Stop(_("There is an organiser already. “scopa password” gives them a new password."))
    print(f"{settings.PUBLIC_URL}{path}")
    return 0
