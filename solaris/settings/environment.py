"""Reading the environment."""

from contextlib import suppress
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from solaris.data_folder import data_folder

env = environ.Env()


def checked_url(name: str, *schemes: str, like: str = "HOST:PORT/DATABASE") -> str:
    """The complaint leaves the address out, as it may hold a password."""
    url: str = env.str(name, "")
    with suppress(ValueError):
        if not url or (urlsplit(url).scheme in schemes and urlsplit(url).port != 0):
            return url
    raise ImproperlyConfigured(f"{name} must be unset, or like {schemes[0]}://{like}.")


DATA_DIR = data_folder()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

# `solaris serve` sets these three.
DEMO = env.bool("SOLARIS_DEMO", False)
PHONE_URL = env.str("SOLARIS_PHONE_URL", "")
OTHER_PHONE_URLS = env.list("SOLARIS_OTHER_PHONE_URLS", default=[])
