"""Where the executable starts."""

import os
import sys

if sys.platform == "win32":
    import windows_console

    windows_console.connect()

if sys.argv[1:] == ["--run-learner"]:  # The game starts itself again to run a player's learner.
    from qgame.own import child

    child.main()

os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "build_cache.BuildCache"

from qgame.cli import main

sys.exit(main())
