"""Django's settings. A store's laptop needs no environment variables at all."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from solaris.data_folder import SQLITE_FILE, data_folder, secret_key
from solaris.simulators import simulators

env = environ.Env()


def checked_url(name: str, *schemes: str, like: str = "HOST:PORT/DATABASE") -> str:
    """The complaint leaves the address out, as it may hold a password."""
    url: str = env.str(name, "")
    with suppress(ValueError):
        if not url or (urlsplit(url).scheme in schemes and urlsplit(url).port != 0):
            return url
    raise ImproperlyConfigured(f"{name} must be unset, or like {schemes[0]}://{like}.")


PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = data_folder()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = env.str("SOLARIS_SECRET_KEY", "") or secret_key(DATA_DIR)
DEBUG = env.bool("SOLARIS_DEBUG", False)
# A laptop has whatever address the store's Wi-Fi gives it that day.
ALLOWED_HOSTS = env.list("SOLARIS_HOSTS", default=["*"])
PRIVATE_WEBHOOKS = env.bool("SOLARIS_PRIVATE_WEBHOOKS", False)
SIMULATORS = simulators(env.str("SOLARIS_SIMULATORS", ""))

# `solaris serve` sets these three.
DEMO = env.bool("SOLARIS_DEMO", False)
PHONE_URL = env.str("SOLARIS_PHONE_URL", "")
OTHER_PHONE_URLS = env.list("SOLARIS_OTHER_PHONE_URLS", default=[])

# Where links in e-mail lead. It is the site owner's word, never a request's or an organizer's.
SITE_URL = checked_url("SOLARIS_SITE_URL", "https", "http", like="HOST").rstrip("/") or PHONE_URL
EMAIL_URL = checked_url("EMAIL_URL", "smtp+tls", "smtp+ssl", "smtp", like="USER:PASSWORD@HOST:PORT")
if EMAIL_URL:
    _mail = env.email_url_config(EMAIL_URL)
    EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
    EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
    EMAIL_HOST = _mail["EMAIL_HOST"]
    EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
    EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
    EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or (
        EMAIL_HOST_USER if "@" in EMAIL_HOST_USER else "solaris@localhost"
    )

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "rest_framework",
    "accounts",
    "league",
    "arenas",
    "matches",
    "solaris",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "solaris.urls"
WSGI_APPLICATION = "solaris.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout keeps them beside it.
        "DIRS": [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["solaris.templatetags.solaris"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "solaris.pages.forms.Renderer"

STATIC_URL = "/static/"
# Served straight from the packages, so that there is no collect step.
WHITENOISE_USE_FINDERS = True

DATABASE_URL = checked_url("DATABASE_URL", "postgres", "postgresql")
_database: dict[str, Any]
if DATABASE_URL:
    _database = env.db_url_config(DATABASE_URL)
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / SQLITE_FILE,
        "OPTIONS": {
            # Taking the write lock up front makes writers queue; upgrading to it makes them fail.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "cached_statements": 1024,  # One match alone uses more than the default of 128.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA temp_store=MEMORY"
            ),
        },
    }
DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True} | _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = checked_url("REDIS_URL", "redis", "rediss")
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "global_keyprefix": env.str("SOLARIS_REDIS_PREFIX", "solaris:"),
        # A request that sends a job must not wait on a Redis that is down or stalled.
        "max_retries": 0,
        "socket_connect_timeout": 2,
        "socket_timeout": 2,
    }
else:
    QUEUE_DIR = DATA_DIR / "queue"
    QUEUE_DIR.mkdir(exist_ok=True)
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "solaris.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(QUEUE_DIR),
        "data_folder_out": str(QUEUE_DIR),
        "polling_interval": 0.05,
    }
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "matches"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "jobs.sweep", "schedule": timedelta(seconds=3)},
    "tidy up": {"task": "site.tidy_up", "schedule": timedelta(days=1)},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = int(timedelta(days=90).total_seconds())
# Cookies ignore ports, so the demo would otherwise sign a store out of its real site.
SESSION_COOKIE_NAME = "solaris_demo_session" if DEMO else "solaris_session"
CSRF_FAILURE_VIEW = "solaris.pages.errors.stale_form"

# A whole store shares one address, so a lockout needs the account and the address together.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "accounts.logins.attempted_username"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["solaris.api.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "solaris.api.errors.refusal",
}

LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "axes": {"level": "ERROR"},
        # It warns whenever a request waits for a thread, which a room of phones makes routine.
        "waitress.queue": {"level": "ERROR"},
        # The worker already says that the broker is down; beat would add a stack every tick.
        "celery.beat": {"level": "CRITICAL"},
        "django": {"handlers": [], "level": "ERROR"},
    },
}
