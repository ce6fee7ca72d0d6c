"""Where the executable keeps the code that Numba compiles."""

import os
from pathlib import Path

import platformdirs
from numba.core.caching import UserWideCacheLocator

BUILD = Path(__file__).with_name("build-id").read_text(encoding="ascii")


class BuildCache(UserWideCacheLocator):  # type: ignore[misc]
    """One folder for each user and build, so that no build can load another's code.

    Numba's own choice depends on the working directory, and hashes the executable at each start.
    """

    def get_cache_path(self) -> str:
        home = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("qgame", False)
        return str(Path(home, BUILD))

    def get_source_stamp(self) -> str:
        return BUILD
