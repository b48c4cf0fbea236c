"""Where the site is reached."""

from solaris.settings.environment import PHONE_URL, checked_url, env

# A laptop has whatever address the store's Wi-Fi gives it that day.
ALLOWED_HOSTS = env.list("SOLARIS_HOSTS", default=["*"])

# Where links in e-mail lead. It is the site owner's word, never a request's or an organizer's.
SITE_URL = checked_url("SOLARIS_SITE_URL", "https", "http", like="HOST").rstrip("/") or PHONE_URL
