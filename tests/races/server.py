"""The site under waitress, on the tests' database, with a thread for each of the crowd.

It prints its port, and ends when its standard input closes.
"""

import gc
import sys
import threading

from django.conf import settings
from waitress.server import create_server

if __name__ == "__main__":
    database = settings.DATABASES["default"]
    database["NAME"], threads, patience = sys.argv[1:]
    # The last of the crowd waits for all the others, however slow the machine.
    limit = "timeout" if "sqlite" in database["ENGINE"] else "connect_timeout"
    database["OPTIONS"][limit] = int(patience)
    from solaris.wsgi import application

    server = create_server(application, host="127.0.0.1", port=0, threads=int(threads))
    gc.freeze()
    threading.Thread(target=server.run, daemon=True).start()
    print(server.effective_port, flush=True)
    sys.stdin.read()
