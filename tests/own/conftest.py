import pytest

from qgame.storage.paths import bundled

STARTER = (bundled("assets") / "starter_learner.py").read_text(encoding="utf-8")


@pytest.fixture
def learner_file(tmp_path):
    """Writes the starter with `old` changed to `new`. Returns its path, and the line with `#!`."""

    def write(old="", new=""):
        assert old in STARTER
        text, path = STARTER.replace(old, new, 1), tmp_path / "mine.py"
        path.write_text(text, encoding="utf-8")
        return path, next((n for n, line in enumerate(text.split("\n"), 1) if "#!" in line), None)

    return write


@pytest.fixture
def processes(monkeypatch):
    """Every process that is started for a learner."""
    from qgame.own import hosts

    started, popen = [], hosts.subprocess.Popen

    def start(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(hosts.subprocess, "Popen", start)
    return started
