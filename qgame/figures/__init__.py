"""Results as pictures, for notebooks and for the `export` command. They need no display."""

import qgame.ui  # noqa: F401 (it keeps pygame from printing as it loads)
