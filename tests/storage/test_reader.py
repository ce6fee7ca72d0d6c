"""Files as people make them: the same world as the clean file, or the place and the cause."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qgame.base.limits import InputError
from qgame.learning.challenge import Challenge
from qgame.learning.learners import ALGORITHMS
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.storage.maps import UnknownLetters
from qgame.storage.reader import parse, read
from qgame.storage.writer import as_toml
from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

quick = settings(derandomize=True, deadline=None, database=None, max_examples=150)
LAKE = "SFF\nFHF\nFFG\n"
CLEAN = f'name = "lake"\nmap = """\n{LAKE}"""\n\n[agent]\nalpha = 1.0\n'
MAP = 'map = "S.G"\n'
LEVEL = MAP + '[challenge]\nepisodes = 9\nknobs = ["epsilon"]\n'
SAMPLE = (Path(__file__).parents[1] / "fixtures/format-1/worlds/my-level.toml").read_text("utf-8")


@pytest.fixture
def opened(tmp_path):
    def open_as_file(content, suffix=".toml"):
        path = tmp_path / f"lake{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(path)

    return open_as_file


def each_row(change):
    return lambda text: re.sub(r"(?m)^[SFHG]{3}$", lambda row: change(row[0]), text)


HABITS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no last newline": str.rstrip,
    "indented": each_row(lambda row: "    " + row),
    "spaced": each_row(" ".join),
    "tabbed": each_row("\t".join),
    "lower case": each_row(str.lower),
    "1 for 1.0": lambda text: text.replace("1.0", "1"),
    "code fence": lambda text: f"```toml\n{text}```\n",
}


@pytest.mark.parametrize("habit", HABITS)
def test_habits_change_nothing(opened, habit):
    lake = Scenario(World(("SFF", "FHF", "FFG")), name="lake")
    assert opened(HABITS[habit](LAKE), ".txt") == lake
    assert opened(HABITS[habit](CLEAN)) == replace(lake, settings=Settings(alpha=1.0))


@pytest.mark.parametrize(
    "pasted",
    [
        '["SFF", "FHF", "FFG"]',
        "('SFF', 'FHF', 'FFG')",
        '\ufeff\r\ndesc = [\r\n    "SFF",  # the agent\'s "start"\r\n    "FHF",\r\n    "FFG",\r\n]',
        '"3x3": ["SFF", "FHF", "FFG"],',
        '"SFF",\n"FHF",\n"FFG"',
        'desc=["SFF", "FHF", "FFG"]  # a small lake',
        'map = ["SFF", "FHF", "FFG"]\n[world]\nslip = 0',
        'map = """\n["SFF",\n "FHF", "FFG"]\n"""',
    ],
)
def test_a_python_list_of_rows(pasted):
    assert parse(pasted, "pasted").world == World(("SFF", "FHF", "FFG"))


def test_a_lower_case_letter_that_is_defined_is_its_own_tile():
    world = parse('map = "sgGt"\n[tiles]\ng = { reward = 0.5 }', "file").world
    assert (world.rows, world.tile(1).reward, world.tile(2).reward) == (("SgGT",), 0.5, 1)


FAULTS = [
    ("S..\n\n..\n..G", 3, "row 2 of the map has 2 cells, but row 1 has 3"),
    ('name = "..."\nmap = """\n...\n..\nS.G\n"""', 4, "row 2 of the map has 2 cells"),
    ("S..\n.?G", 2, "row 2, column 2 of the map: unknown letter '?'"),
    ('about = "a map = fun"\nmap = "..G"', 2, "no start"),
    ("S..\nS.G", 2, "a second start"),
    ('["SF",\n FG]', 2, "plain quotes, not 'FG]'"),
    ('["SF",\n "FG]', 2, "plain quotes"),
    (MAP + "[agent]\nepsilom = 1", 3, "did you mean 'epsilon'?"),
    (MAP + "[agnet]\nepsilon = 1", 2, "did you mean 'agent'?"),
    (MAP + "[tiles]\nG = { rewrd = 2 }", 3, "did you mean 'reward'?"),
    (MAP + '[agent]\nalgorithm = "SARSA"', 3, "did you mean 'sarsa'?"),
    (MAP + "[agent]\nalgorithm = sarsa", 3, 'in quotes: "sarsa"'),
    (MAP + "[agent]\nslip = 0.1", 3, "slip belongs under [world]"),
    ("[world]\nslip = 0.1\n" + MAP, 3, "map belongs at the top"),
    (MAP + "[world]\nslip = 0,2", 3, "write 0.2 with a decimal point"),
    (MAP + '[world]\nslip = "0,2"', 3, "use a decimal point"),
    (MAP + "[world]\nmax_steps = 1,000", 3, "write 1000"),
    (MAP + "[world]\nslip = 20%", 3, "a number from 0 to 1"),
    (MAP + "[world]\nslip = nan", 3, "slip must be from 0 to 1, not nan"),
    (MAP + "[world]\nslip = NaN", 3, "NaN is not a number"),
    (MAP + "[world]\nslip = true", 3, "slip must be a number"),
    (MAP + "[world]\nslip = 0\nslip = 1", 4, "overwrite"),
    (MAP + "[world]\nmax_steps = 2.5", 3, "whole number"),
    (MAP + "[agent]\n# alpha = 1\nalpha = 1.5", 4, "alpha must be from 0 to 1, not 1.5"),
    (MAP + "[agent]\nschedule = [[9, 1], [3, 0]]", 3, "3 follows 9"),
    (MAP + "[agent]\nschedule = [" + "[0, 1]," * 10_001 + "]", 3, "the limit is 10,000"),
    (MAP + '[tiles]\nS = { kind = "wall" }', 3, "the start must stay floor"),
    (MAP + "[tiles]\nx = { reward = 1 }", 3, "needs a kind"),
    (LEVEL + "[challenge.solution]\nepsilon = 2", 6, "epsilon must be from 0 to 1"),
    (LEVEL + "[challenge.solution]\nalpha = 1", 6, "not among the knobs"),
    (MAP + "name = “Maze”", 2, "word processor"),
    ("format = 3\nshape = 6\n" + MAP, 1, "needs a newer qgame"),
    ('format = "1"\n' + MAP, 1, "no quotes"),
    ((MAP + 'name = "Café"').encode("cp1252"), 2, "save the file as UTF-8"),
    (MAP.encode("utf-16"), 1, "save the file as UTF-8"),
    (MAP.encode("utf-16-le"), None, "save the file as UTF-8"),
    ("", None, "the map is empty"),
    (f'map = "S{"." * 128}"', 1, "the limit is 128 × 128"),
    ("S\n" + ".\n" * 128, None, "the limit is 128 × 128"),
    (MAP + "#" * 2**20, None, "the limit of 1 MB"),
    (MAP + "[world]\nmax_steps = 0x" + "f" * 9000, 3, "max_steps must be from 1"),
    (MAP + "name" + ".a" * 8000 + " = 1", 2, "too many dots"),
    (MAP + "name = " + "[" * 9000, None, "too deeply nested"),
]


@pytest.mark.parametrize(("content", "line", "cause"), FAULTS, ids=[fault[2] for fault in FAULTS])
def test_a_fault_is_told_with_the_file_the_place_and_the_cause(opened, content, line, cause):
    with pytest.raises(InputError) as refusal:
        opened(content)
    message = str(refusal.value)
    assert (f"lake.toml, line {line}: " if line else "lake.toml: ") in message
    assert cause in message.splitlines()[0]


def test_the_largest_map_opens_however_it_is_drawn():
    rows = ["SF" + ".F" * 63] + [".F" * 64] * 127
    assert parse('map = "' + "\\n".join(rows) + '"', "big").world.size == 128 * 128


def opens_or_explains(text):
    try:
        scenario = parse(text, "fuzz")
    except InputError as error:
        assert str(error).startswith("fuzz")
        assert isinstance(error, UnknownLetters) or "\n" not in str(error)
    else:
        assert parse(as_toml(scenario), "again") == scenario
        squad = Squad(scenario.world, scenario.settings)
        squad.advance(steps=1)
        assert squad.steps == 1


@quick
@given(st.text() | st.text("SG.#s \n\r[]()\"',=:`"))
def test_any_text_gives_a_world_or_a_message(text):
    opens_or_explains(text)


@quick
@given(
    st.integers(0, len(SAMPLE)), st.integers(0, 12), st.text("SG.#\n[]{}\"',=-01e\\ ", max_size=3)
)
def test_any_typo_gives_a_world_or_a_message(place, cut, typed):
    opens_or_explains(SAMPLE[:place] + typed + SAMPLE[place + cut :])


@pytest.mark.parametrize(
    "value",
    [
        "0",
        "-1",
        "0.5",
        "1e400",
        "nan",
        "true",
        '""',
        "[]",
        "[[]]",
        "[1]",
        "{}",
        "{a=1}",
        "2020-01-01",
    ],
)
def test_any_value_in_any_place_gives_a_world_or_a_message(value):
    places = list(re.finditer(r'(?<= = )(""".*?"""|"[^"]*"|[-\d.]+|[\[{][^\n]*)', SAMPLE, re.S))
    assert len(places) > 25
    for place in places:
        opens_or_explains(SAMPLE[: place.start()] + value + SAMPLE[place.end() :])


unit, prose = st.floats(0, 1), st.text(max_size=30)
schedules = st.dictionaries(st.integers(0, 999), unit).map(lambda at: tuple(sorted(at.items())))


@st.composite
def scenarios(draw):
    rewards = st.floats(-1e6, 1e6)
    tile = st.builds(
        Tile, st.sampled_from([kind for kind in Kind if kind != Kind.PORTAL]), rewards
    ) | st.builds(
        Tile, st.just(Kind.DOOR), st.none(), st.integers(0, 9), st.none() | st.integers(10, 20)
    )
    tiles = draw(st.dictionaries(st.sampled_from("ags7(`.#GDé迷"), tile, max_size=4))
    width, height = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    letters = draw(st.text([*tiles, *".#GTHBCD"], min_size=width * height, max_size=width * height))
    start = draw(st.integers(0, len(letters) - 1))
    letters = letters[:start] + "S" + letters[start + 1 :]
    rows = tuple(letters[first : first + width] for first in range(0, len(letters), width))
    world = World(rows, tuple(tiles.items()), draw(rewards), draw(unit), draw(st.integers(1, 200)))
    agent = st.builds(
        Settings, st.sampled_from(list(ALGORITHMS)), unit, unit, unit, unit, unit, rewards, unit,
        st.integers(0, 50), st.none() | schedules,
    )  # fmt: skip
    challenge = st.builds(
        Challenge, st.integers(1, 300), st.just(("schedule", "alpha")),
        lives=st.none() | st.integers(1, 99), min_return=st.none() | rewards,
        tolerance=st.none() | unit, seed=st.integers(0, 2**64 - 1), brief=prose,
        hints=st.lists(prose, max_size=5).map(tuple),
        solution=st.just(()) | st.tuples(st.tuples(st.just("schedule"), schedules)),
    )  # fmt: skip
    return Scenario(world, draw(agent), draw(st.none() | challenge), draw(prose), draw(prose))


@quick
@given(scenarios())
def test_save_then_load_is_identical(scenario):
    assert parse(as_toml(scenario), "saved") == scenario


def test_saved_text_is_compact():
    text = as_toml(parse(SAMPLE, "sample"))
    assert 'map = """\nS.D.G\nT#aCB\n"""\n' in text
    assert '\na = { kind = "goal", reward = 0.5 }\n' in text
    assert text.endswith("\n[challenge.solution]\nschedule = [[0, 1.0], [40, 0.0]]\n")


def test_a_schedule_may_not_override_the_knob():
    text = 'map = "S.G"\n[agent]\nschedule = [[0, 1]]\n[challenge]\nepisodes = 9\nknobs = ["decay"]'
    with pytest.raises(InputError, match=r"line 6: the schedule in \[agent\] would override"):
        parse(text, "level")
