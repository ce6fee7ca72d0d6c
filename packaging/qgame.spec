"""What goes into the executable. Run it through build.py."""

import subprocess
import sys
import uuid
from argparse import ArgumentParser
from pathlib import Path

HERE = Path(SPECPATH)
ROOT, WORK = HERE.parent, Path(workpath)
sys.path[:0] = [str(HERE), str(ROOT)]

import notices

from qgame import __version__

parser = ArgumentParser()
parser.add_argument("--onefile", action="store_true")
ONE_FILE = parser.parse_args().onefile
WINDOWS, MAC = sys.platform == "win32", sys.platform == "darwin"
ICON = str(ROOT / "assets" / "icon.png")

UNUSED_MODULES = """
    _bz2 _decimal _hashlib _lzma _ssl _uuid curses readline sqlite3 ssl tkinter pyexpat xml xmlrpc
    pydoc_data pkg_resources setuptools distutils
    PIL._avif PIL._webp PIL._imagingcms PIL._imagingft PIL._imagingtk PIL.ImageTk PIL.ImageQt
    gymnasium hypothesis mypy psutil pygments pytest yaml
    numba.tests numba.testing numba.pycc numba.np.ufunc.omppool numba.np.ufunc.tbbpool
    numpy.f2py numpy.distutils numpy.testing numpy.fft
    pygame.freetype pygame._freetype pygame.ftfont
""".split()
# A player's own learner can import only what is in the executable.
FOR_LEARNERS = """
    bisect collections copy csv dataclasses enum functools heapq itertools json math operator pickle
    random statistics time typing numpy.linalg numpy.random numpy.typing
""".split()
# Every system has its own. An old libstdc++ or libgcc would break a newer system's drivers.
SYSTEM_LIBRARIES = ("libstdc++.so", "libgcc_s.so", "libz.so", "api-ms-win-", "ucrtbase")
UNUSED_FILES = ("freesansbold.ttf",)
# Not the others: strip can break a library that was patched to fit in a wheel.
WORTH_STRIPPING = ("libpython*.so*", "lib-dynload/*.so", "libllvmlite.so")


def without_symbols(name, source, kind):
    wanted = kind != "SYMLINK" and any(map(Path(name).match, WORTH_STRIPPING))
    if not wanted or sys.platform != "linux":
        return name, source, kind
    stripped = WORK / Path(name).name
    subprocess.run(["strip", "-o", stripped, source], check=True)
    return name, str(stripped), kind


(WORK / "build-id").write_text(f"{__version__}-{uuid.uuid4().hex[:12]}")
commands = [f"qgame.commands.{path.stem}" for path in ROOT.glob("qgame/commands/[!_]*.py")]
found = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*commands, "build_cache", *FOR_LEARNERS],
    excludes=UNUSED_MODULES,
    datas=[
        (str(ROOT / "assets"), "qgame/data/assets"),
        (str(ROOT / "levels"), "qgame/data/levels"),
        (str(WORK / "build-id"), "."),
    ],
)
licences = WORK / "LICENSES.txt"
licences.write_text(notices.text(name for name, *_ in found.pure), encoding="utf-8")
files = [
    without_symbols(*entry)
    for entry in [*found.binaries, *found.datas, (licences.name, str(licences), "DATA")]
    if not Path(entry[0]).name.startswith(SYSTEM_LIBRARIES + UNUSED_FILES)
]
modules = PYZ(found.pure)


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    words = {
        "ProductName": "qgame",
        "FileDescription": "qgame",
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "LegalCopyright": "MIT licence",
    }
    english = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    translation = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([english]), translation]
    )


def program(name, console):
    return EXE(
        modules,
        found.scripts,
        files if ONE_FILE else [],
        exclude_binaries=not ONE_FILE,
        name=name,
        console=console,
        icon=ICON if WINDOWS else None,
        version=windows_version() if WINDOWS else None,
        upx=False,
    )


programs = [program("qgame", console=not WINDOWS and (ONE_FILE or not MAC))]
if not ONE_FILE:
    if WINDOWS:  # build.py renames it qgame.com.
        programs.append(program("console", console=True))
    folder = COLLECT(*programs, files, name="qgame", upx=False)
    if MAC:
        BUNDLE(
            folder,
            name="qgame.app",
            icon=ICON,
            version=__version__,
            bundle_identifier="qgame-gridworld.qgame",
            info_plist={
                "CFBundleVersion": __version__,
                "LSMinimumSystemVersion": "14.0",  # That of the NumPy wheel that is bundled.
                "NSHighResolutionCapable": True,
            },
        )
