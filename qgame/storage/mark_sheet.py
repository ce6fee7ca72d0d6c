"""A class's marks as CSV. Names come from students, so a spreadsheet must take them as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from qgame.learning.scenario import Scenario
from qgame.levels.marking import Marked

# Where the comma is the decimal sign, a spreadsheet starts a new cell after each semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@－＝＋＠])""")
_UNSEEN = ("Cc", "Cs", "Zl", "Zp")  # Controls, bytes that are not text, and breaks.


class Status(StrEnum):
    MARKED = "marked"
    OUT_OF_TIME = "out-of-time"
    OTHER_LEVELS = "other-levels"
    UNREADABLE = "unreadable"


@dataclass
class Row:
    file: str
    name: str = ""
    marks: list[Marked] | None = None  # By level.
    notes: list[str] = field(default_factory=list)

    @property
    def status(self) -> Status:
        if self.marks is None:
            return Status.OTHER_LEVELS if self.name else Status.UNREADABLE
        return Status.OUT_OF_TIME if any(one.unjudged for one in self.marks) else Status.MARKED

    @property
    def stars(self) -> int | None:
        return None if self.marks is None else sum(one.stars for one in self.marks)


def as_csv(levels: Sequence[Scenario], rows: Sequence[Row]) -> bytes:
    titles = [f"{number} {level.name}".strip() for number, level in enumerate(levels, 1)]
    by_level = [f"{title}: {what}" for what in ("stars", "share", "tries") for title in titles]
    lines: list[Sequence[object]] = [("name", "file", "status", "stars", "notes", *by_level)]
    for row in rows:
        figures = [getattr(m, key) for key in ("stars", "share", "judged") for m in row.marks or ()]
        padded = figures or [None] * len(by_level)
        lines.append((row.name, row.file, row.status, row.stars, " | ".join(row.notes), *padded))
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, line) for line in lines)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    seen = "".join(ascii(c)[1:-1] if unicodedata.category(c) in _UNSEEN else c for c in cell)
    return _FORMULA.sub(r"\1'", seen)
