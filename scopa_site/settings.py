"""Settings come from the environment, and none is needed on a laptop."""

from pathlib import Path

import environ

from scopa_site import data_folder, languages, release

env = environ.Env()

SITE_DIR = Path(__file__).resolve().parent
BASE_DIR = SITE_DIR.parent
# A wheel carries the templates inside the package; a checkout keeps them at the top.
TEMPLATE_DIR = SITE_DIR / "templates" if (SITE_DIR / "templates").is_dir() else BASE_DIR / "templates"
DATA_DIR = data_folder.prepare()
RELEASE = release.stamp([SITE_DIR, BASE_DIR / "scoring", BASE_DIR / "tournaments", TEMPLATE_DIR])

DEBUG = env.bool("SCOPA_DEBUG", default=False)
SECRET_KEY = env.str("SCOPA_SECRET_KEY", default="") or data_folder.secret_key()
# A laptop is reached under whatever address the hall's Wi-Fi gives it.
ALLOWED_HOSTS = env.list("SCOPA_HOSTS", default=["*"])
#: Set by `scopa serve` when phones on the same Wi-Fi can reach it.
SERVES_WIFI = env.bool("SCOPA_SERVES_WIFI", default=False)

INSTALLED_APPS = [
    "scopa_site",
    "tournaments",
    "scoring",
    "whitenoise.runserver_nostatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_tables2",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "scopa_site.urls"
WSGI_APPLICATION = "scopa_site.wsgi.application"
TEST_RUNNER = "pytest_django.runner.TestRunner"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "scopa_site.forms.Renderer"
DJANGO_TABLES2_TEMPLATE = "site/_table.html"

DATABASES = {
    "default": env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", default="")
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / data_folder.DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # IMMEDIATE makes writers queue instead of failing; FULL makes an acknowledged round durable;
            # secure_delete leaves no erased name in the file's free pages.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "signed_in"
LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SECURE_REFERRER_POLICY = "same-origin"
# A round robin's desk posts several fields for each of hundreds of matches.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

LANGUAGE_CODE = "en"
LANGUAGES = languages.LANGUAGES
LOCALE_PATHS = languages.LOCALE_PATHS
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
FORMAT_MODULE_PATH = "scopa_site.formats"
TIME_ZONE = "Europe/Rome"
USE_TZ = True

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
# `scopa serve` collects hashed, compressed copies; everything else reads the files where they are.
COLLECTED_STATIC = env.bool("SCOPA_COLLECTED_STATIC", default=False)
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not COLLECTED_STATIC
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {
        "BACKEND": "scopa_site.static_files.HashedModules"
        if COLLECTED_STATIC
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    },
}
STATIC_ROOT.mkdir(exist_ok=True)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
}
