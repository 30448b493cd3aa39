from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "scopa_site"

    def ready(self) -> None:
        from scopa_site.backups import automatic
        from tournaments.services.draws import before_draw

        before_draw.connect(automatic.before_draw)
        pre_migrate.connect(automatic.before_migration, sender=apps.get_app_config("tournaments"))
