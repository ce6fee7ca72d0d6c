"""The licences of everything in the executable, as one text."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
LICENCE_NAME = re.compile(r"(licen[cs]es?|copying|notice|lgpl)(?!.*\.pyc?$)", re.IGNORECASE)
PREFACE = """\
qgame and what it bundles

The source of pygame-ce (LGPL 2.1), and the scripts that fetch and build its libraries, are at
https://github.com/pygame-community/pygame-ce. In the folder build each of these is a separate
file that you may replace. Not every library below is present on every system.
"""


def text(modules: Iterable[str]) -> str:
    """`modules` are the names of the bundled Python modules."""
    rule = "=" * 80
    sections = (
        f"{rule}\n{title}\n{rule}\n\n{path.read_text(encoding='utf-8', errors='replace')}"
        for title, path in _licences(modules)
    )
    return "\n\n".join([PREFACE, *sections])


def _licences(modules: Iterable[str]) -> Iterator[tuple[str, Path]]:
    yield "qgame", HERE.parent / "LICENSE"
    for path in sorted((HERE.parent / "assets" / "fonts").glob("*-OFL.txt")):
        yield f"Font: {path.stem.removesuffix('-OFL')}", path
    yield f"Python {sys.version.split()[0]}", _python_licence()

    owners = metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.split(".")[0], ())}
    for name in sorted((names | {"pyinstaller"}) - {"qgame-gridworld"}):  # For its bootloader.
        package = metadata.distribution(name)
        files = [file for file in package.files or () if LICENCE_NAME.match(file.name)]
        if not files:
            raise LookupError(f"{name} would be bundled, but has no licence file")
        for file in files:
            yield f"{name} {package.version}: {file}", Path(file.locate())

    # Wheels carry these libraries without their licences.
    for path in sorted((HERE / "licences").glob("*.txt")):
        yield f"Library: {path.stem}", path


def _python_licence() -> Path:
    places = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    return [path for place in places for path in place.glob("LICENSE*.txt")][0]  # noqa: RUF015
