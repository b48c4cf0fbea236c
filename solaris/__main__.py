"""`python -m solaris`, for when the `solaris` command is not on the path."""

import sys

from solaris.cli import main

sys.exit(main())
