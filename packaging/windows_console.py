"""Standard streams for a Windows program that opens no console of its own."""

import ctypes
import os
import sys
from pathlib import Path

assert sys.platform == "win32"

QUERY_LIMITED_INFORMATION = 0x1000


def connect() -> None:
    """Pipes and files arrive as usual. Other output goes to the caller's console, if it has one."""
    if sys.stdout and sys.stderr:
        return
    ctypes.windll.kernel32.FreeConsole()  # Attaching fails if one was inherited, as under Wine.
    attach, parent = ctypes.windll.kernel32.AttachConsole, os.getppid()
    # In the one-file build the parent only unpacks, and the caller is the parent's parent.
    one_file = Path(__file__).parent.name.startswith("_MEI")
    target = "CONOUT$" if attach(_parent_of(parent) if one_file else parent) else os.devnull
    stream = Path(target).open("w", encoding="utf-8", buffering=1)  # noqa: SIM115
    sys.stdout, sys.stderr = sys.stdout or stream, sys.stderr or stream


def _parent_of(process: int) -> int:
    kernel = ctypes.windll.kernel32
    handle = ctypes.c_void_p(kernel.OpenProcess(QUERY_LIMITED_INFORMATION, False, process))
    facts = (ctypes.c_size_t * 6)()  # PROCESS_BASIC_INFORMATION, which ends with the parent.
    ctypes.windll.ntdll.NtQueryInformationProcess(handle, 0, facts, ctypes.sizeof(facts), None)
    kernel.CloseHandle(handle)
    return int(facts[-1])
