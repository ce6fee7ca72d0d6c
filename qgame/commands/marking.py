"""`mark`: a folder of hand-ins becomes one sheet of marks."""

import unicodedata
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from threading import Timer
from typing import Any

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.commands.common import progress, same_file
from qgame.commands.terminal import print_json, warn
from qgame.learning.scenario import Scenario
from qgame.levels.marking import Marked, Marker
from qgame.storage import catalog, files, hand_ins, packs
from qgame.storage.envelope import MAX_LEVELS
from qgame.storage.files import is_folder
from qgame.storage.hand_ins import HandIn
from qgame.storage.level_key import level_key
from qgame.storage.mark_sheet import Row, Status, as_csv
from qgame.text.basics import counted, percent, plain
from qgame.text.breaches import breach_cause

DEFAULT_SHEET = Path("marks.csv")
MOST_NAMED = 3  # Of the files or levels that one note is about.
NO_PACK = (
    "no --pack was given, so the levels marked are those that more than half of the students "
    "handed in. Name your pack before you rely on the marks."
)

Tries = dict[str, list[Any]]  # By the key of their level.
_key = lru_cache(maxsize=2 * MAX_LEVELS)(level_key)


def mark(options: Namespace) -> None:
    folder = Path(options.folder)
    paths, out = _inputs_and_output(folder, options.pack, options.csv)
    levels = packs.load(options.pack).levels if options.pack else _agreed_levels(paths)
    marker = Marker(list({_key(level): level for level in levels}.values()))
    rows: list[Row] = []
    with progress(options, "Marking") as whole:
        for path in paths:
            rows.append(_row(path, folder, marker, options))
            whole.report(len(rows) / len(paths))
    _note_shared_names(rows)
    files.write(out, as_csv(marker.levels, rows))

    warnings = [] if options.pack else [NO_PACK]
    if options.json:
        names = [level.name for level in marker.levels]
        print_json(
            {"csv": str(out), "levels": names, "rows": [*map(_as_json, rows)], "warnings": warnings}
        )
    else:
        for row in rows:
            for note in row.notes:
                print(plain(f"{row.file}: {note}"))
        marked = sum(row.status == Status.MARKED for row in rows)
        done = (
            f"{marked:,} of {counted(len(rows), 'file')} on {counted(len(marker.levels), 'level')}"
        )
        print(plain(f"Marked {done}. Saved {out}."))
    warn(warnings)


def _inputs_and_output(folder: Path, pack: str | None, csv: str | None) -> tuple[list[Path], Path]:
    if not is_folder(folder):
        raise InputError(f"{folder}: this is not a folder; put the hand-ins in one")
    own = [pack, *map(str, catalog.files_in(Path(pack)))] if pack else []
    paths = [p for p in hand_ins.files_under(folder) if not any(same_file(str(p), o) for o in own)]
    if not paths:
        raise InputError(f"{folder}: this folder has no hand-ins")
    if csv is None:
        # A link to nowhere does not count as used, and writing would follow it.
        out = files.unused(DEFAULT_SHEET)
        if out.is_symlink():
            raise InputError(f"{out}: this is a link; choose a name with --csv")
        return paths, out
    for path in (*own, *map(str, paths)):
        if same_file(csv, path):
            raise InputError(f"--csv {csv} would overwrite the input {path}; choose another name")
    return paths, Path(csv)


def _agreed_levels(paths: Sequence[Path]) -> list[Scenario]:
    """Those that most students have, each in the wording and the place that most of them have."""
    holders: dict[str, dict[str, tuple[int, Scenario]]] = defaultdict(dict)
    students = set()
    for path in paths:
        try:
            hand_in = hand_ins.read(path)
        except InputError:  # Its row will say why.
            continue
        students.add(student := _folded(hand_in.name))
        for place, (level, _) in enumerate(hand_in.levels):
            holders[_key(level)][student] = place, level
    agreed = [
        Counter(held.values()).most_common(1)[0][0]
        for held in holders.values()
        if 2 * len(held) > len(students)
    ]
    if students and not agreed:
        raise InputError("no level is in more than half of the hand-ins; name yours with --pack")
    return [level for _, level in sorted(agreed, key=lambda placed: placed[0])]


def _row(path: Path, folder: Path, marker: Marker, options: Namespace) -> Row:
    file = path.relative_to(folder).as_posix()
    try:
        hand_in = hand_ins.read(path)
    except InputError as error:
        return Row(file, notes=[str(error).removeprefix(str(path)).lstrip(":, ")])
    found, notes = _sorted_out(hand_in, marker.levels)
    if not found:
        return Row(file, hand_in.name, notes=[*notes, "it holds none of the levels that were set"])
    tries = [found.get(_key(level), []) for level in marker.levels]
    with _limited(options.seconds, options.threads) as work:
        marks = marker.mark(tries, work)
    notes += _notes_on(marks, marker.levels, options.seconds)
    return Row(file, hand_in.name, marks, notes)


def _sorted_out(hand_in: HandIn, levels: Sequence[Scenario]) -> tuple[Tries, list[str]]:
    """The tries at each of `levels`, which are known by their content alone, and any notes."""
    found: Tries = {}
    strangers, repeats = [], 0
    wanted = set(map(_key, levels))
    for level, tries in hand_in.levels:
        if (key := _key(level)) not in wanted:
            strangers += [f"“{level.name}”" if level.name else "a level with no name"] * bool(tries)
        else:
            repeats += key in found and tries != found[key]
            found.setdefault(key, tries)
    notes = [f"cannot read {_some(hand_in.faults)}"] * bool(hand_in.faults)
    if strangers:
        notes.append(f"changed, or not of this pack, so not marked: {_some(strangers)}")
    if repeats:
        notes.append("a level is in it twice, and only the tries at the first count")
    return found, notes


def _notes_on(marks: Sequence[Marked], levels: Sequence[Scenario], seconds: float) -> Iterator[str]:
    for number, (marked, level) in enumerate(zip(marks, levels, strict=True), 1):
        if refused := marked.objections:
            tries = counted(len(refused), "try", "tries")
            yield f"level {number}: nothing for {tries}: {refused[0]}"
        if marked.breaches:
            tries = counted(len(marked.breaches), "try", "tries")
            breach, share = max(marked.breaches, key=lambda one: one[1])
            cause = breach_cause(breach, level.rules)
            yield f"level {number}: no star for {tries} (share {percent(share)}): {cause}"
    if left := sum(marked.unjudged for marked in marks):
        yield f"{counted(left, 'try', 'tries')} not judged within {seconds:g} s: raise --seconds"


@contextmanager
def _limited(seconds: float, threads: int | None) -> Iterator[Work]:
    work = Work(threads)
    timer = Timer(seconds, setattr, (work, "cancelled", True))
    timer.start()
    try:
        yield work
    finally:
        timer.cancel()


def _note_shared_names(rows: Sequence[Row]) -> None:
    """Both are marked. Which one counts is for the teacher to say."""
    by_name = defaultdict(list)
    for row in rows:
        if row.name:
            by_name[_folded(row.name)].append(row)
    for namesakes in by_name.values():
        for row in namesakes:
            if others := [other.file for other in namesakes if other is not row]:
                row.notes.append(f"the same name is on {_some(others)}")


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _some(things: Sequence[str]) -> str:
    more = len(things) - MOST_NAMED
    return ", ".join(things[:MOST_NAMED]) + f" and {more:,} more" * (more > 0)


def _as_json(row: Row) -> dict[str, Any]:
    levels = [
        {"stars": one.stars, "share": one.share, "tries": one.judged} for one in row.marks or ()
    ]
    head = {"name": row.name, "file": row.file, "status": row.status, "stars": row.stars}
    return head | {"notes": row.notes, "levels": levels}
