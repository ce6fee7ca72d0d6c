"""The examples in the manual run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from qgame import cli
from qgame.commands import window
from qgame.storage import reader

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    fence = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in fence.findall(page.read_text(encoding="utf-8"))]


COMMANDS = [
    line for block in blocks("sh") for line in block.splitlines() if line.startswith("qgame ")
]


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_runs(line, tmp_path, monkeypatch):
    def one_frame(self):
        self.step()
        shown = self.app.ui.written
        self.app.close()
        return 0 if shown else 1

    monkeypatch.setattr(window.Window, "run", one_frame)
    monkeypatch.chdir(tmp_path)
    Path("homework.toml").write_text(blocks("toml")[0], encoding="utf-8")
    if "--learner" in line:
        cli.main(["starter"])
    assert cli.main(shlex.split(line, comments=True)[1:]) == 0


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split()[1])
def test_a_python_example_runs(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


def test_the_toml_examples_open():
    assert [reader.parse(text, "example").world.width for text in blocks("toml")] == [11, 5]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / (file or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
