"""Search for the par of the campaign's levels and of the drills that have one.

    python tools/find_par.py [NAME ...]

The tries that reach each par go into a fixture, where the tests replay them.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import tomlkit

from qgame.base.cancellable import Work
from qgame.levels.par import find_par
from qgame.storage.reader import read

ROOT = Path(__file__).parents[1]
WITNESSES = Path("tests/fixtures/par-witnesses.json")


def write_par(path: Path, par: dict[str, int]) -> None:
    document: Any = tomlkit.parse(path.read_text(encoding="utf-8"))
    table = tomlkit.inline_table()
    table.update(par)
    document["format"] = 2
    document["challenge"]["par"] = tomlkit.value(f"{{ {table.as_string()[1:-1]} }}")
    path.write_text(tomlkit.dumps(document), encoding="utf-8", newline="\n")


def main(arguments: list[str] | None = None, root: Path = ROOT) -> int:
    paths = sorted((root / "levels" / "campaign").glob("*.toml"))
    paths += [path for path in (root / "levels" / "drills").glob("*.toml") if read(path).rules.par]
    files = {path.stem.partition("-")[2]: path for path in paths}
    parser = argparse.ArgumentParser(description="Write par into the campaign's files.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: every level")
    names = parser.parse_args(arguments).names or list(files)
    if unknown := set(names) - set(files):
        parser.error(f"no level with a par: {', '.join(sorted(unknown))}")

    fixture, lost = root / WITNESSES, 0
    witnesses = json.loads(fixture.read_text(encoding="utf-8")) if fixture.exists() else {}
    for name in names:
        level = read(files[name])
        if not (pars := find_par(level, Work(1))):
            print(f"{name}: its solution does not earn three stars")
            lost += 1
            continue
        least = {measure: par.least for measure, par in pars.items()}
        write_par(files[name], least)
        witnesses[name] = {
            measure: {knob: getattr(par.witness, knob) for knob in level.rules.knobs}
            for measure, par in pars.items()
        }
        lines = (f'  "{n}": {json.dumps(witnesses[n])}' for n in sorted(witnesses))
        fixture.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")
        print(name, least, flush=True)
    return int(lost > 0)


if __name__ == "__main__":
    raise SystemExit(main())
