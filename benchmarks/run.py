"""Every benchmark, as Markdown tables. It takes about an hour on two cores, on Linux.

Usage: xvfb-run -s "-screen 0 2000x1200x24" uv run --with jax python benchmarks/run.py
"""

import subprocess
import sys
from pathlib import Path

for script in (
    "learning",
    "interfaces",
    "states",
    "vector_env",
    "exports",
    "marking",
    "frames",
    "memory",
    "own_learner",
    "endless_bots",
):
    subprocess.run([sys.executable, Path(__file__).with_name(f"{script}.py")], check=True)
