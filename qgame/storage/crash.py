"""The log of an unexpected error."""

import os
import platform
import time
import traceback
from pathlib import Path

from qgame import __version__
from qgame.storage import files


def write_log(folder: Path, error: BaseException) -> Path | None:
    """Where the log is, or None if the disk refused it."""
    system = f"qgame {__version__}, Python {platform.python_version()}, {platform.platform()}\n\n"
    text = system + "".join(traceback.format_exception(error))
    name = f"crash-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.log"
    try:
        path = files.unused(folder / "logs" / name)
        files.write(path, text.encode(errors="backslashreplace"))
    except (OSError, files.SaveError):
        return None
    return path
