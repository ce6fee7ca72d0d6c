"""Finding the cells of a map in text: a drawing, a table or a printed list."""

import ast
import csv
import re
import string
from collections.abc import Set
from typing import Any, NamedTuple

from qgame.base.limits import MAX_SIDE, InputError, brief

BLANK = " "  # A cell of floor that was typed as nothing.
MOST_ROWS = 4 * MAX_SIDE  # With any rules and headers.
MOST_LINES = MAX_SIDE * (MAX_SIDE + 16)  # Indented JSON gives each cell a line.
MOST_MARKS = 10 * MAX_SIDE**2
_SOLID = set("S#GTHBCs#gthbc")  # A map of these alone has no floor, unless blanks are its floor.
_NUMBER = re.compile(r"-?\d+(?:\.\d*)?(?:e[-+]\d+)?")
_QUOTED = r"""b?(?P<quote>"{3}|'{3}|["'])(?P<text>(?:[^\\]|\\[nt\\'"])*?)(?P=quote)"""
_TOKEN = re.compile(rf"(?P<item>{_QUOTED}|{_NUMBER.pattern})|[][(){{}}]|#.*|(?P<stray>[^\s,;].*)")
# What NumPy prints around an array or a letter, and the line in which Excel names its delimiter.
_WRAPPING = re.compile(
    r"\Asep=.|\b(?:\w+\.)?(?:as)?array(?=\()|\bdtype ?=[^)]*|\bnp\.\w+\(([^()]*)\)"
)
_LISTED = re.compile(r"""\s*+(?:[][]|\(\s*\[|[({\s]*+b?["'])""")
_TITLE = re.compile(r"[A-Z][a-z]+(?::|(?: \w+)+:?)|\S ?[:=-] \w[\w ]+")
_RULE = re.compile(r"\s*(?:\+[-=+]+\+|\|?(?: *:?-+:? *\|)+(?: *:?-+:?)?)\s*")
_SIDE_NOTE = re.compile(r"(?<=\S)(?: {2,}(?:\S{1,3} +){0,2}?| (?=[(←]|<-|// |\S ?[:=] ))\S*\w{3}")


class Row(NamedTuple):
    typed: str  # By which its line is found.
    cells: list[str]


class FormError(InputError):
    def __init__(self, message: str, typed: str) -> None:
        super().__init__(message, "map")
        self.typed = typed


def rows_in(text: str, known: Set[str]) -> list[Row]:
    """The rows may still differ in length, or hold letters that are not `known`."""
    typed = _WRAPPING.sub(r"\1", text).splitlines()
    _check_count("lines", len(typed), MOST_LINES)
    _check_count("delimiters and quotes", sum(map(text.count, "\t;,|\"'")), MOST_MARKS)
    lines = _without_prose(typed, known)
    text = "\n".join(lines)
    if re.match(r"""\s*(["']).\1 +\1""", text):  # Quoted cells, with spaces between them.
        return _listed("\n".join(f"[{line}\n]" for line in lines), known)
    if _LISTED.match(text) and not _is_quoted_table(text):
        return _listed(text, known)
    _check_count("rows", sum(bool(line.strip(" \t;,")) for line in lines), MOST_ROWS)
    for delimiter in "\t;,|":
        if delimiter not in known and (rows := _table(lines, delimiter)):
            # Copied cells are the ones that were chosen, but a file often has empty ones to spare.
            exact = delimiter == "|" or (delimiter == "\t" and len(lines) == len(typed))
            return _filled(rows, known, exact)
    return _drawn(lines, known)


def _check_count(what: str, count: int, most: int) -> None:
    """Working out the form of a megabyte takes seconds, so what cannot be a map stops here."""
    if count > most:
        limit = f"the limit is {MAX_SIDE} × {MAX_SIDE} cells"
        raise InputError(f"{count:,} {what} are too many for a map; {limit}", "map")


def _without_prose(lines: list[str], known: Set[str]) -> list[str]:
    """Without notes beside the rows, and titles or legends above and below them."""

    def is_prose(text: str) -> bool:
        words = (set(word) for word in re.findall(r"[^\W\d_]{3,}", text))
        return not _LISTED.match(text) and any(
            len(word) > 2 and sum(not _is_known(letter, known) for letter in word) > 1
            for word in words
        )

    def cut(line: str) -> str:
        note = is_prose(line) and _SIDE_NOTE.search(line[:600])
        row = line[: note.start()] if note and is_prose(line[note.start() :]) else line
        return row if len(row.strip()) > 1 else line

    lines = [cut(line) for line in lines]
    plain = [line.strip() for line in lines if line.strip("= \t") and not is_prose(line)]
    if not plain:
        return lines
    widths, letters = set(map(len, plain)), set("".join(plain)) | set(" \t")
    narrowest = max(2, min(widths))

    def is_extra(line: str) -> bool:
        """Not if it may be a row, in letters yet to be defined or with a note stuck to it."""
        begins_as_row = all(c in letters or _is_known(c, known) for c in line[:narrowest])
        fits = len(line) in widths and not _TITLE.fullmatch(line)
        return is_prose(line) and not (begins_as_row or fits)

    extra = [is_extra(line.strip()) for line in lines]
    for n in range(1, len(lines)):  # A title's underline.
        extra[n] |= extra[n - 1] and "=" in lines[n] and not lines[n].strip("= ")
    body = [n for n, line in enumerate(lines) if line.strip() and not extra[n]]
    if not body:
        return lines
    first = max((n + 1 for n in range(body[0]) if extra[n]), default=0)
    end = next((n for n in range(body[-1], len(lines)) if extra[n]), len(lines))
    within = next((lines[n] for n in range(first, end) if extra[n] and " " in lines[n]), "")
    if within and not _LISTED.match(lines[body[0]]):
        raise FormError(f"remove the extra text among the rows: {brief(within)}", within)
    return lines[first:end]


def _is_known(letter: str, known: Set[str]) -> bool:
    return letter in known or letter.upper() in known


def _is_quoted_table(text: str) -> bool:
    """Whether a line with no bracket has several quoted cells, as against quoted rows."""
    cells = re.compile(r"""\s*(?:"[^"]*"[,;\t] ?)*?(["']).?\1 *[,;\t][ ,;\t]*[^\s#]""")
    return text.lstrip()[0] in "\"'" and any(map(cells.match, text.splitlines()))


def _listed(text: str, known: Set[str]) -> list[Row]:
    """Python, JSON or NumPy. Commas are optional, as are the outer brackets."""
    code = []
    for token in _TOKEN.finditer(text):
        if stray := token["stray"]:
            if re.match(r"\.{3}(?![\w.#])", stray) and re.search(r"\[\s*\[", text):
                raise FormError("NumPy has left cells out; print array.tolist() instead", stray)
            raise FormError(f"expected a row of the map in plain quotes, not {brief(stray)}", stray)
        if token["item"]:
            code.append((token["item"] if token["quote"] else repr(token["item"])) + ",")
        elif token[0][0] != "#":
            code.append("[" if token[0] in "[({" else "],")
    _check_count("lists", code.count("["), MOST_ROWS)
    depth = code.count("[") - code.count("],")
    try:
        value = ast.literal_eval("[" * max(1, 1 - depth) + "".join(code) + "]" * max(1, 1 + depth))
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise InputError("the map's quotes or brackets do not pair up", "map") from None
    while len(value) == 1 and isinstance(value[0], list) and list in map(type, value[0]):
        value = value[0]
    rows = [
        [_text(cell) for cell in row] if isinstance(row, list) else [_text(row)] for row in value
    ]
    if len(rows) == 1 and len(rows[0]) > 1 and {len(cell) for cell in rows[0]} == {1}:
        if code[:2] == ["[", "["]:
            return _filled([Row(rows[0][0], rows[0])], known)
        if text.strip().count("\n") + 1 < len(rows[0]):
            raise InputError(
                "a flat list of single letters does not say where its rows end; "
                'write ["S.", ".G"] or [["S", "."], [".", "G"]]',
                "map",
            )
        rows = [[cell] for cell in rows[0]]
    return _filled([Row(row[0], row) for row in rows if row], known)


def _text(cell: Any) -> str:
    if isinstance(cell, list):
        raise InputError("the lists are nested too deeply for one map of rows and cells", "map")
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def _table(lines: list[str], delimiter: str) -> list[Row]:
    """No rows, unless `delimiter` is what parts the cells."""
    if not any(delimiter in line.strip() for line in lines):
        return []
    if delimiter == "|":
        lines = [line.strip() for line in lines if line.strip()]
        if len(lines) > 2 and _RULE.fullmatch(lines[1]) and not lines[0].strip("| "):
            lines = lines[1:]  # Markdown must have a header, if only a blank one.
        lines = [line for line in lines if not _RULE.fullmatch(line)]
        if all(line[0] == line[-1] == "|" for line in lines):
            lines = [line[1:-1] for line in lines]
    lines = [line for line in lines if line.strip() or delimiter in line]
    if 2 * sum(delimiter in line for line in lines) <= len(lines):
        return []
    quote = "'" if lines[0].lstrip().startswith("'") else '"'
    try:
        table = list(csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"the map cannot be read as a table: {error}", "map") from None
    rows = [
        Row(line, [cell.strip() for cell in cells])
        for line, cells in zip(lines, table, strict=False)
    ]
    short = [_is_cell(cell) for row in rows for cell in row.cells if cell]
    return rows if delimiter == "," or 2 * sum(short) > len(short) else []


def _is_cell(text: str) -> bool:
    return len(text.strip()) <= 1 or bool(_NUMBER.fullmatch(text))


def _filled(rows: list[Row], known: Set[str], exact: bool = True) -> list[Row]:
    """A table's cells, without its headers, and with its blanks dropped or made floor.

    Unless the table's extent is `exact`, an empty edge may be no part of the map.
    """
    entries = [[cell for cell in row.cells if cell] for row in rows]
    flat = [cell for cells in entries for cell in cells]
    if (len(rows) == 1 or all(len(cells) < 2 for cells in entries)) and (
        sum(len(cell) > 1 for cell in flat) * 2 > len(flat)
    ):
        return _drawn("\n".join(flat).splitlines(), known)  # Each entry is a whole row.
    top, left = _headers([row.cells for row in rows], known, words=True)
    rows = [Row(row.typed, [_plain(cell) for cell in row.cells[left:]]) for row in rows[top:]]
    for row in rows:
        if long := next((cell for cell in row.cells if not _is_cell(cell)), None):
            raise FormError(f"a cell holds one letter; remove the extra text {brief(long)}", long)
    used = [row for row in rows if any(row.cells)]
    tight = [Row(row.typed, [cell for cell in row.cells if cell]) for row in used]
    places = {tuple(n for n, cell in enumerate(row.cells) if cell) for row in used}
    if _has_floor(tight) and _is_even(tight) and (len(places) == 1 or not _is_even(used)):
        return tight
    widths = {len(row.cells) for row in used}
    rows = [row for row in rows if len(row.cells) in widths]
    if not (exact or top or left) and len(widths) == 1:
        columns = list(zip(*(row.cells for row in rows), strict=True))
        edges = {"first row": rows[0].cells, "last row": rows[-1].cells}
        for edge, cells in (
            edges | {"first column": columns[0], "last column": columns[-1]}
        ).items():
            if not any(cells):
                doubt = f"the table's {edge} is empty, and may be floor or nothing"
                raise InputError(f"{doubt}; put a . in one of its cells, or remove it", "map")
    return [Row(row.typed, [cell or BLANK for cell in row.cells]) for row in rows]


def _plain(cell: str) -> str:
    """A spreadsheet's 1.0 is the letter 1."""
    whole = re.fullmatch(r"(-?\d+)\.0*(?:e\+00)?", cell.strip())
    return whole[1] if whole else cell.strip()


def _headers(table: list[list[str]], known: Set[str], words: bool) -> tuple[bool, bool]:
    """Whether the first row names the columns, and whether the first column numbers the rows.

    `words` says that the columns may have names, and not only numbers or letters.
    """
    if len(table) < 2 or not all(table):
        return False, False

    def counts(labels: list[str]) -> bool:
        typed = "".join(label.strip(":|)") for label in labels).upper()
        numbers = (range(first, first + len(typed)) for first in (0, 1))
        runs = ["".join(str(n % cap) for n in run) for run in numbers for cap in (10, 1000)]
        letters = len(typed) > 2 and string.ascii_uppercase.startswith(typed)
        return letters or (len(typed) > 1 and any(run.startswith(typed) for run in runs))

    def stands_out(labels: list[str], rest: list[list[str]]) -> bool:
        strange = {c for c in "".join(labels) if c.isalnum() and not _is_known(c, known)}
        shared = strange & {letter for cells in rest for letter in "".join(cells)}
        if shared and strange - shared and len("".join(labels)) > 3:
            cause = f"{brief(' '.join(labels))} may be a header or part of the map"
            raise FormError(f"{cause}; remove it, or define its letters in [tiles]", labels[0])
        return bool(strange) and not shared

    head, side = table[0], [cells[0] for cells in table]
    named = words and len(head) > 1 and not any(_is_cell(cell) for cell in head[1:])
    named = named and not all(_is_known(letter, known) for letter in "".join(head))
    named = named and all(_is_cell(cell) for cell in table[1][1:]) and len(table[1]) > 1
    corner = not head[0] or not _is_cell(head[0]) or len(head) < len(table[1])
    if corner and (named or counts(head) or counts(head[1:])) and counts(side[1:]):
        return True, True
    top = named or (counts(head) and stands_out(head, table[1:]))
    rest = [cells[1:] for cells in table[top:]]
    return top, all(rest) and counts(side[top:]) and stands_out(side[top:], rest)


def _drawn(lines: list[str], known: Set[str]) -> list[Row]:
    """One character a cell. Spaces are either padding or floor."""
    top, left = _headers([line.split() for line in lines if line.strip()], known, words=False)
    if top:
        lines = lines[next(n for n, line in enumerate(lines) if line.strip()) + 1 :]
    if left:
        lines = [re.sub(r"^\s*\S+", lambda label: " " * len(label[0]), line) for line in lines]
    used = [line for line in lines if line.strip()]
    words = [Row(line, [_plain(word) for word in line.split()]) for line in used]
    tight = [Row(line, list("".join(line.split()))) for line in used]
    indent = min((len(line) - len(line.lstrip()) for line in used), default=0)
    inner = [line[indent:].rstrip() for line in used]
    if not any(re.search(r"\s", line) for line in inner) and (_is_even(tight) or _has_floor(tight)):
        return tight
    spaced = _is_even(words) and all(all(map(_is_letter, row.cells)) for row in words)
    gapless, ragged = all(len(row.cells) == 1 for row in words), len(set(map(len, used))) > 1
    if _has_floor(tight):
        if spaced:
            return words
        if (ragged and len(set(map(len, inner))) > 1) or (gapless and _is_even(tight)):
            return tight
        if _is_even(tight):
            raise _unclear("may be floor or only padding", used[0])
    elif spaced and len(words[0].cells) > 2 and inner == [" ".join(row.cells) for row in words]:
        return words
    elif gapless and ragged and _is_even(tight):
        raise _unclear("may be floor or only padding", used[0])
    return _spaces_as_floor(lines, indent, inner)


def _is_letter(word: str) -> bool:
    return len(word) == 1 or bool(re.fullmatch(r"-\d", word))


def _spaces_as_floor(lines: list[str], indent: int, inner: list[str]) -> list[Row]:
    width, first = max(map(len, inner)), inner[0]
    if not any(re.search(r"\s", line) for line in inner) and all(
        len(line) < indent + width for line in lines if 0 < len(line.strip()) < width
    ):  # Nothing shows that a short row is anything but a slip.
        return [Row(line, list(line)) for line in inner]
    if not any(line[1::2].strip() for line in inner):
        raise _unclear("may be floor or gaps between the cells", first)
    body = [n for n, line in enumerate(lines) if line.strip() or len(line) == indent + width]
    lines = lines[body[0] : body[-1] + 1]
    if len(lines) != len(body):
        raise _unclear("leave a blank line, which may be a row of floor or nothing", first)
    rows = [re.sub(r"\s", BLANK, line[indent:].ljust(width)[:width]) for line in lines]
    margins = {0: indent > 0, -1: all(len(line) > indent + width for line in lines)}
    for edge, margin in margins.items():
        if margin and len({row[edge] for row in rows}) > 1:  # A wall would shut it out.
            raise _unclear("at the edge may be floor or a margin", first)
    return [Row(line, list(row)) for line, row in zip(lines, rows, strict=True)]


def _unclear(doubt: str, typed: str) -> FormError:
    advice = "write . for floor, and leave out the other spaces"
    return FormError(f"the spaces in the map {doubt}; {advice}", typed)


def _has_floor(rows: list[Row]) -> bool:
    return not all(_SOLID.issuperset(row.cells) for row in rows)


def _is_even(rows: list[Row]) -> bool:
    return len({len(row.cells) for row in rows}) <= 1
