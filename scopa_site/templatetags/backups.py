from django import template

from scopa_site import database
from scopa_site.backups.views import download_name

register = template.Library()


@register.simple_tag
def backup_name() -> str:
    """Empty where the database has backups of its own."""
    return download_name() if database.sqlite_path() else ""
