"""Where the executable starts."""

import os
import sys

if sys.platform == "win32":
    import windows_console

    windows_console.connect()

os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "build_cache.BuildCache"

from qgame.cli import main

sys.exit(main())
