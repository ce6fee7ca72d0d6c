"""Build the executable for this system into dist/, with an archive to hand out."""

import argparse
import platform
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import PyInstaller.__main__

from qgame import __version__

ROOT = Path(__file__).resolve().parent.parent
DIST, WORK = ROOT / "dist", ROOT / "build"
LICENCES = WORK / "qgame" / "LICENSES.txt"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
LARGEST_ARCHIVE = 90_000_000


def freeze(into: Path, *spec_options: str) -> None:
    spec = ROOT / "packaging" / "qgame.spec"
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={WORK}"]
    PyInstaller.__main__.run([*options, f"--distpath={into}", str(spec), "--", *spec_options])


def build_folder() -> Path:
    freeze(DIST)
    folder = DIST / "qgame"
    if SYSTEM == "macos":  # The licences are in its Resources.
        return DIST / "qgame.app"
    if SYSTEM == "windows":
        # A prompt does not wait for a windowed program, but `qgame` finds a .com before an .exe.
        (folder / "console.exe").rename(folder / "qgame.com")
    shutil.move(folder / "_internal" / LICENCES.name, folder)
    return folder


def build_one_file() -> Path:
    freeze(DIST / "onefile", "--onefile")
    shutil.copy(LICENCES, DIST / "onefile")
    return DIST / "onefile" / ("qgame.exe" if SYSTEM == "windows" else "qgame")


def pack(folder: Path) -> Path:
    """In the tightest format that the system opens by itself."""
    name = f"qgame-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "windows":
        archive = DIST / f"{name}.zip"
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as zipped:
            for path in sorted(folder.rglob("*")):
                zipped.write(path, path.relative_to(DIST))
    else:
        archive = DIST / f"{name}.tar.xz"
        with tarfile.open(archive, "w:xz") as tar:
            tar.add(folder, folder.name, filter=_without_owner)
    return archive


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--onefile", action="store_true", help="one file, which starts more slowly")
    parser.add_argument("--no-archive", action="store_true", help="skip the slow compression")
    options = parser.parse_args()
    result = build_one_file() if options.onefile else build_folder()
    if not (options.onefile or options.no_archive):
        print(f"Built {result}; compressing it", flush=True)
        result = pack(result)
    if result.is_dir():
        print(f"Built {result}")
        return
    size = result.stat().st_size
    print(f"Built {result}: {size / 1e6:.1f} MB")
    if size > LARGEST_ARCHIVE and not options.onefile:
        sys.exit(f"That is over the limit of {LARGEST_ARCHIVE / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
