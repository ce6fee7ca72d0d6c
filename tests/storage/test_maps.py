"""An ordinary form gives the clean map, an unclear one its cause, and none another map."""

import csv
import io
import json
import pprint
import random
import textwrap

import numpy as np
import pytest

import qgame
from qgame.base.limits import InputError
from qgame.storage.maps import UnknownLetters
from qgame.storage.reader import from_rows, parse
from qgame.storage.writer import as_toml

CLEAN = ("S..#", ".#T.", "B..G")
ROBOT = "0,0,0,3\n0,1,5,0\n2,0,0,0\n"
PACMAN = "%%%%%%\n%P % %\n%    %\n% %%.%\n%%%%%%\n"


def cells(rows, floor="."):
    return [[floor if letter == "." else letter for letter in row] for row in rows]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def labelled(rows, floor="."):
    return [["", *range(len(rows[0]))], *([n, *row] for n, row in enumerate(cells(rows, floor)))]


def markdown(rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def each(rows, form):
    return "\n".join(map(form, rows))


FORMS = {
    "csv": lambda rows: table(rows),
    "csv, blank floor": lambda rows: table(cells(rows, "")),
    "csv, quoted": lambda rows: table(rows, quoting=csv.QUOTE_ALL),
    "csv, quoted and blank": lambda rows: table(cells(rows, ""), quoting=csv.QUOTE_ALL),
    "csv, spaced": lambda rows: each(rows, ", ".join),
    "csv, trailing comma": lambda rows: each(rows, lambda row: ",".join(row) + ","),
    "csv, title": lambda rows: "My maze,,,\n,,,\n" + table(rows),
    "csv, headers": lambda rows: table(labelled(rows)),
    "csv, headers and blanks": lambda rows: table(labelled(rows, ""), quoting=csv.QUOTE_ALL),
    "csv, named columns": lambda rows: table([[f"c{n}" for n in range(len(rows[0]))], *rows]),
    "semicolons": lambda rows: "sep=;\n" + table(cells(rows, ""), delimiter=";"),
    "tsv, blank floor": lambda rows: table(cells(rows, ""), delimiter="\t"),
    "markdown": markdown,
    "markdown, blank header": lambda rows: markdown([[""] * len(rows[0]), *cells(rows, " ")]),
    "markdown, headers": lambda rows: markdown(labelled(rows)),
    "printed rows": lambda rows: each(cells(rows), str),
    "printed tuples": lambda rows: each(map(tuple, rows), str),
    "nested list": lambda rows: f"grid = {cells(rows)}",
    "nested list, blank floor": lambda rows: pprint.pformat(cells(rows, " ")),
    "json": lambda rows: json.dumps(cells(rows), indent=2),
    "numpy repr": lambda rows: repr(np.array(cells(rows))),
    "numpy str": lambda rows: str(np.array(cells(rows))),
    "numpy bytes repr": lambda rows: repr(np.asarray(rows, dtype="c")),
    "numpy bytes str": lambda rows: str(np.asarray(rows, dtype="c")),
    "numpy rows": lambda rows: repr(np.array(rows)),
    "numpy scalars": lambda rows: str([list(row) for row in np.array(cells(rows))]),
    "numpy source": lambda rows: f"grid = np.array({cells(rows)})",
    "long string": lambda rows: 'maze = """\n' + each(rows, str) + '\n"""',
    "spaced": lambda rows: each(rows, " ".join),
    "spaced widely": lambda rows: each(rows, "  ".join),
    "spaced, headers": lambda rows: each(labelled(rows), lambda r: "".join(f"{c:>3}" for c in r)),
    "numbered": lambda rows: each(enumerate(rows, 1), lambda row: "{}: {}".format(*row)),
    "title": lambda rows: "Level 1: the maze\n\n" + each(rows, str),
    "legend below": lambda rows: each(rows, str) + "\n\nS = start\nG = goal\n# = wall",
    "legend beside": lambda rows: each(rows, str).replace("\n", "    (S: where you begin)\n", 1),
    "key beside": lambda rows: each(rows, " ".join).replace("\n", "    # = wall\n", 2),
}
BLANK_FILES = ("csv, blank floor", "csv, quoted and blank", "semicolons")
SPACES = {
    "spaces": lambda rows: each(rows, str).replace(".", " "),
    "spaces, listed": lambda rows: str([row.replace(".", " ") for row in rows]),
    "spaces, indented": lambda rows: textwrap.indent(each(rows, str).replace(".", " "), "  "),
    "spaces, spaced out": lambda rows: each(rows, " ".join).replace(".", " "),
}


def random_maps():
    luck = random.Random(0)
    for _ in range(60):
        width, height = luck.randint(3, 13), luck.randint(2, 12)
        letters = ["S", "G", ".", *luck.choices("....#TB", k=width * height - 3)]
        luck.shuffle(letters)
        yield tuple(textwrap.wrap("".join(letters), width))


def rows_of(text):
    return parse(text, "map").world.rows


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_form_gives_the_clean_map(form):
    for rows in (CLEAN, ("....", "S.#.", "....", "..G.", "...."), *random_maps()):
        edges = (rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows])
        if form in BLANK_FILES and {"."} in map(set, edges):
            with pytest.raises(InputError, match="may be floor or nothing"):
                rows_of(FORMS[form](rows))
        else:
            assert rows_of(FORMS[form](rows)) == rows
    if "=" not in (text := FORMS[form](CLEAN))[:7]:
        assert rows_of(f"map = '''\n{text}\n'''") == CLEAN


def test_a_mangled_form_gives_a_world_that_saves_or_a_message():
    luck, opened = random.Random(3), 0
    strays = [*"SG.#v0-\n \t,;|[]()\"'=:\\é\x0c", '"""', "array(", "1.0", "Title here", "..."]
    for form in [*FORMS.values(), *SPACES.values()] * 40:
        text = form(CLEAN)
        for place in sorted(luck.choices(range(len(text)), k=luck.randint(1, 3))):
            text = text[:place] + luck.choice(strays) + text[place + luck.randint(0, 2) :]
        try:
            scenario = parse(text, "map")
        except InputError as error:
            assert str(error).startswith("map")
        else:
            opened += 1
            assert parse(as_toml(scenario), "saved") == scenario
    assert opened > 50


def test_the_largest_map_opens_in_the_longest_forms():
    rows = ("S" + "." * 127, *["#." * 64] * 127)
    indented, quoted = json.dumps(cells(rows), indent=1), table(cells(rows), quoting=csv.QUOTE_ALL)
    assert rows_of(indented) == rows_of(quoted + ",,,\n" * 900) == rows


@pytest.mark.parametrize(
    ("piece", "times", "what"),
    [
        ("S\n", 500_000, "lines"),
        ("1,2\n", 9000, "rows"),
        ("[1]", 9000, "lists"),
        (",", 10**6, "delimiters and quotes"),
    ],
)
def test_what_is_far_too_long_is_refused_before_it_is_read(piece, times, what):
    with pytest.raises(InputError, match=f"{times:,} {what} are too many for a map"):
        rows_of(piece * times)


@pytest.mark.parametrize("form", SPACES)
def test_spaces_as_floor_give_the_map_or_a_doubt(form):
    for rows in random_maps():
        try:
            assert rows_of(SPACES[form](rows)) == rows
        except InputError as error:
            assert "the spaces in the map" in str(error)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("S  #\n#  G\n", 0.743275),
        ("#######\n#S  # #\n# #   #\n#   #G#\n#######\n", 0.592806),
        ("['S', '.', '.', '#']\n['.', '.', 'T', '.']\n['B', '.', '.', 'G']", 0.666111),
    ],
)
def test_known_values(text, value):
    assert qgame.solve(parse(text, "map")).start_value == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('"SFF"\n"FHG"', ("SFF", "FHG")),
        ("['SFF' 'FHG']", ("SFF", "FHG")),
        ('["SFF"]\n["FHG"]', ("SFF", "FHG")),
        ('"SFF",  # the first row\n"FHG"  # the other\n],', ("SFF", "FHG")),
        ('["S F F", "F H G"]', ("SFF", "FHG")),
        ('[\n"S",\n".",\n"G"\n]', ("S", ".", "G")),
        ('[["S", ".", "G"]]', ("S.G",)),
        ("S C G\n# # #", ("SCG", "###")),
        ("S,,#\n.,,\n,,G\n,.,", ("S.#", "...", "..G", "...")),
        ("'S' 'F'\n'H' 'G'", ("SF", "HG")),
        ("{{'S', 'F'}, {'H', 'G'}};", ("SF", "HG")),
        ('{"map": ["SF", "HG"]}', ("SF", "HG")),
        ("Map 1\nS....\n....G", ("S....", "....G")),
        ("Maze\n====\nS..\n..G", ("S..", "..G")),
        ("S\xa0\xa0#\n#\xa0\xa0G", ("S..#", "#..G")),
        ("SFF\n   FHG", ("SFF", "FHG")),
        ("S F F\nFHG", ("SFF", "FHG")),
        ("\tS\tF\tF\t\n\tF\tH\tG", ("SFF", "FHG")),
        ("  012\n0 SFF\n1 FHG", ("SFF", "FHG")),
        ("A,B,C\nS,F,F\nF,H,G", ("SFF", "FHG")),
        ("S #\n\x20\x20\x20\n##G", ("S.#", "...", "##G")),
        ('map = """S|;\n;|G"""\n[tiles]\n"|".kind = "wall"\n";".kind = "floor"', ("S|;", ";|G")),
        ('map = "012\\nS.G"\n[tiles]\n0.kind="wall"\n1.kind="wall"\n2.kind="bait"', ("012", "S.G")),
    ],
)
def test_odd_but_clear(text, rows):
    assert rows_of(text) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S #\n# G", "floor or gaps between the cells"),
        ("S. .#\n.. .G", "floor or only padding"),
        ("SFFF FHFH FFFH HFFG", "floor or only padding"),
        ("S  #\n\n#  G", "blank line"),
        ("['S', '.', '.', 'G']", "where its rows end"),
        ("[[['S', 'G']], [['S', 'G']]]", "nested too deeply"),
        (repr(np.full((40, 40), "S")), "NumPy has left cells out"),
        ("S,.,.,start\n.,.,G,", "line 1: a cell holds one letter; remove the extra text 'start'"),
        ("S..\nand then this\n..G", "line 2: remove the extra text"),
        ("S...\n.... ice\n...G", "has extra text"),
        ("....\nS..G\n#### wall", "has extra text"),
        ("My maze\t\t\n\t\t\nS\t\t#\n\t\tG", "first row is empty"),
        ("The maze\n#xyz#\n#S.G#", "unknown letters 'x', 'y', 'z'"),
        ("4x4\nS...\n...G", "if '4x4' has extra text"),
        ("Maze\nS...\n...G", "If the first row is a title"),
        ("0,1,2,3\n0,0,1,0\n5,0,0,7", "may be a header"),
        ("S,.,.\n.,G\n.,.,.", "line 2: row 2 of the map has 2 cells"),
        ("S##\n#G\n###", "row 2 of the map has 2 cells"),
        ("S,-1\n.,G", "No tile can be named '-1'"),
        ("S.P\n.LG", "unknown letters 'P', 'L'"),
    ],
)
def test_an_unclear_form_names_its_cause(text, cause):
    with pytest.raises(InputError) as refusal:
        parse(text, "map")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "letters", "rows"),
    [
        (ROBOT, "03152", ("...G", ".#T.", "S...")),
        (str(np.loadtxt(io.StringIO(ROBOT), delimiter=",")), "03152", ("...G", ".#T.", "S...")),
        (PACMAN, "%P", ("######", "#S.#.#", "#....#", "#.##.#", "######")),
        ("wwww\nwAew\nwwww", "wAe", ("####", "#SG#", "####")),
    ],
)
def test_a_foreign_alphabet_gets_advice_that_works(text, letters, rows):
    with pytest.raises(UnknownLetters) as refusal:
        parse(text, "map")
    foreign = refusal.value
    assert ", ".join(map(repr, letters)) in str(foreign)
    assert foreign.world(foreign.guesses).rows == rows

    advice = str(foreign)[str(foreign).index("\n[tiles]\n") :]
    world = parse(f"map = '''\n{text}'''{advice}", "advised").world
    same = foreign.world(foreign.guesses)
    assert (world.width, world.start) == (same.width, same.start)
    assert list(map(world.tile, range(world.size))) == list(map(same.tile, range(same.size)))


@pytest.mark.parametrize(
    "source",
    [
        CLEAN,
        list(CLEAN),
        cells(CLEAN),
        cells(CLEAN, " "),
        "\n    ".join(["", *CLEAN, ""]),
        [row.encode() for row in CLEAN],
        np.array(CLEAN),
        np.array(cells(CLEAN)),
        np.asarray(CLEAN, dtype="c"),
        list(np.asarray(CLEAN, dtype="c")),
    ],
)
def test_rows_from_python(source):
    assert from_rows(source).world.rows == CLEAN


def test_a_toml_map_may_be_a_list_of_lists():
    assert parse(f"map = {[list(row) for row in CLEAN]}", "nested").world.rows == CLEAN


@pytest.mark.parametrize("source", [None, 3, [], [[]], {"S": "G"}, [["S", None]], ["S.", "G"]])
def test_what_is_not_rows_is_refused(source):
    with pytest.raises(InputError, match=r"map|rows"):
        from_rows(source)
