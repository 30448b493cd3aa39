import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scopa_site.settings")
application = get_wsgi_application()

from scopa_site import housekeeping  # noqa: E402 (it needs Django to be set up)

housekeeping.start()
