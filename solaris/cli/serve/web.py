"""The web server, sized for a store full of phones."""

import errno
import select
import socket
import sys
from typing import Any

from django.conf import settings
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from solaris.cli.console import Refused

LOOPBACK = "127.0.0.1"
THREADS = 8
# A phone holds up to six connections while a page loads, and waitress stops at its limit.
MOST_CONNECTIONS = 1500
MOST_CONNECTIONS_WITHOUT_POLL = 500
SPARE_FILES = 100
IDLE_SECONDS = 20
# Above the largest upload, so that a file a little too big gets the site's own explanation.
MOST_BODY_BYTES = 8 * 1024 * 1024


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    except OSError as error:
        reason = (
            "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        )
        raise Refused(f"Cannot use port {port}: {reason}. Choose another with --port.") from None


def make_server(listener: socket.socket) -> BaseWSGIServer | MultiSocketServer:
    from solaris.wsgi import application

    return create_server(
        application,
        sockets=[listener],
        ident="Solaris",
        threads=THREADS,
        connection_limit=_connection_limit(),
        asyncore_use_poll=True,
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=5,
        max_request_body_size=MOST_BODY_BYTES,
        log_socket_errors=False,  # Phones walk out of range all evening.
        **_proxy_options(),
    )


def _proxy_options() -> dict[str, Any]:
    """From anyone but a trusted proxy, waitress drops these headers."""
    if not settings.TRUSTED_PROXY:
        return {}
    return {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_count": settings.PROXY_COUNT,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }


def _connection_limit() -> int:
    """As many as this system allows, once asked: macOS starts a process with 256 open files."""
    wanted = MOST_CONNECTIONS if hasattr(select, "poll") else MOST_CONNECTIONS_WITHOUT_POLL
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard - SPARE_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted + SPARE_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted + SPARE_FILES, hard))
    return wanted
