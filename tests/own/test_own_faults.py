"""Whatever is wrong with a learner is told with its file and line, and leaves nothing running."""

import json
import subprocess
import sys

import pytest

import qgame
from qgame import cli
from qgame.own import crew, hosts
from qgame.storage import catalog

INIT, ACT = "        self.epsilon = 1.0\n", "        values = self.q[state].tolist()\n"
LEARN = "            self.epsilon *= DECAY\n"
LATE = "            if self.epsilon < 0.9:\n                {}  #!\n            pass\n"
ON_THE_WAY = "        if state == 1:\n            return {}  #!\n"
UNLEARNING = "    def __init__(self, a, b, c): ...\n    def act(self, s): ...\n"
WHILE_RUNNING = {
    "ZeroDivisionError: division by zero": (LEARN, LEARN + LATE.format("1 / 0")),
    "called exit()": (LEARN, LEARN + LATE.format("raise SystemExit(0)")),
    "q[0, 2] became NaN": (LEARN, LEARN + LATE.format("self.q[0, 2] = np.nan")),
    "q[0, 0] became -inf": (INIT, "        self.q -= np.inf  #!\n" + INIT),
    "not of shape (16,)": (LEARN, LEARN + LATE.format("self.q = self.q.ravel()")),
    "not of shape (4, 3)": (INIT, "        self.q = np.zeros((states, 3))  #!\n" + INIT),
    "not this dict": (INIT, "        self.q = {}  #!\n" + INIT),
    "act(1) returned 4,": (ACT, ON_THE_WAY.format("np.int64(4)") + ACT),
    "act(1) returned -1,": (ACT, ON_THE_WAY.format("-1") + ACT),
    "act(1) returned 1.0,": (ACT, ON_THE_WAY.format("1.0") + ACT),
    "act(1) returned None,": (ACT, ON_THE_WAY.format("") + ACT),
    "act(1) returned True,": (ACT, ON_THE_WAY.format("True") + ACT),
    "self.q is not set": ("random):\n        self.q =", "random):  #!\n        self.table ="),
}
ON_LOADING = {
    "SyntaxError": ("DECAY = 0.992", "DECAY = = 1  #!"),
    "No module named 'absent'": ("DECAY =", "import absent  #!\nDECAY ="),
    "must be act(self, state)": ("def act(self, state):", "def act(self):  #!"),
    "needs a method learn(": ("class Learner:", f"class Learner:  #!\n{UNLEARNING}class Rest:"),
}


def complaint(path, as_class=False):
    with pytest.raises(qgame.InputError) as raised:
        learner = crew.class_in(str(path), path.read_bytes()) if as_class else path
        qgame.train(["S..G"], 100, learner=learner)
    return str(raised.value)


@pytest.mark.parametrize("words", WHILE_RUNNING | ON_LOADING)
def test_a_fault_is_told_with_its_file_and_line(words, learner_file):
    path, line = learner_file(*(WHILE_RUNNING | ON_LOADING)[words])
    told = complaint(path, as_class=True)
    assert told.startswith(f"{path}, line {line}: ")
    assert words in told


def test_a_file_is_blamed_as_its_class_is(learner_file, processes):
    path, _ = learner_file(*WHILE_RUNNING["q[0, 2] became NaN"])
    assert complaint(path) == complaint(path, as_class=True)
    assert processes[0].wait(10) is not None


def test_a_class_by_another_name_is_pointed_out(learner_file):
    path, _ = learner_file("class Learner", "class Agent")
    assert complaint(path) == f"{path}: it has no class named Learner, only Agent"


def test_a_learner_that_ends_its_process_is_reported(learner_file):
    path, _ = learner_file(ACT, "        __import__('os')._exit(7)\n")
    assert complaint(path) == f"{path}: its process ended, with status 7"


@pytest.mark.parametrize("forever", ["while True: pass", "sum(range(10**15))"])
def test_a_learner_that_never_returns_is_stopped(forever, learner_file, processes, monkeypatch):
    """The second keeps Python's lock, so that nothing in its process can say where it is."""
    names_its_line = "while" in forever
    monkeypatch.setattr(hosts, "CALL_SECONDS", 0.5)
    if not names_its_line:
        monkeypatch.setattr(hosts, "LOADING_SECONDS", 0.5)
        monkeypatch.setattr(hosts, "GRACE_SECONDS", 0.5)
    path, line = learner_file(ACT, f"        {forever}  #!\n")
    place = f"{path}" + f", line {line}" * names_its_line
    assert complaint(path) == f"{place}: it was stopped, since one call took more than 0.5 s"
    assert processes[0].wait(10) is not None


def test_a_busy_learner_does_not_outlive_a_game_that_is_killed(learner_file):
    path, _ = learner_file(ACT, "        print('in')\n        while True: pass\n")
    command = [sys.executable, "-m", "qgame", "train", "corridor", "--json", "--learner", path]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as game:
        assert game.stderr.readline().strip() == b"in"
        game.kill()
        game.communicate(timeout=10)  # The pipe ends only when the learner's process has too.


def test_a_run_ends_though_nobody_reads_its_progress(learner_file):
    path, _ = learner_file(ACT, ACT + "        __import__('time').sleep(0.01)\n")
    command = [sys.executable, "-m", "qgame", "train", "corridor", "--learner", path]
    command += ["--max-steps", "1", "--episodes", "150", "--threads", "2"]
    game = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    try:
        assert game.stderr.read(9).strip() == b"Training"
        game.stderr.close()
        game.wait(30)
    finally:
        game.kill()


def test_what_it_prints_stays_out_of_the_json(learner_file, capfd):
    path, _ = learner_file(
        INIT, INIT + "        print('hello'); __import__('os').write(1, b'raw')\n"
    )
    flags = ["--learner", str(path), "--json", "--episodes", "3"]
    assert cli.main(["train", "corridor", "--alpha", "0.1", *flags]) == 0
    printed = capfd.readouterr()
    assert cli.main(["train", "corridor", *flags[2:]]) == 0
    usual, figures = json.loads(capfd.readouterr().out), json.loads(printed.out)
    assert figures.keys() == usual.keys()
    assert figures["warnings"][0].startswith("alpha has no effect")
    assert "hello" in printed.err
    assert "raw" in printed.err


def test_the_starter_is_written_once_then_judged_and_exported(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "numpy.py").write_text("raise SystemExit('a file that nobody gave was run')")
    assert cli.main(["starter"]) == 0
    (tmp_path / "my_learner.py").write_bytes(
        mine := (tmp_path / "my_learner.py").read_bytes() + b"#"
    )
    assert cli.main(["starter"]) == 2
    flags = ["--learner", "my_learner.py", "--agents", "2"]
    assert cli.main(["export", "corridor", *flags, "--q", "my_learner.py"]) == 2
    assert (tmp_path / "my_learner.py").read_bytes() == mine
    assert cli.main(["export", "corridor", *flags, "--episodes", "9", "--q", "q.csv"]) == 0
    assert len((tmp_path / "q.csv").read_text().splitlines()) > 2
    capfd.readouterr()
    assert cli.main(["attempt", catalog.levels()[0], *flags, "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["not_optimal"] == 0


@pytest.mark.parametrize(
    ("given", "words"),
    [("absent.py", "cannot be read"), ("README.md", "ends in .py"), (object(), "not an instance")],
)
def test_what_is_no_learner_is_refused(given, words):
    with pytest.raises(qgame.InputError, match=words):
        qgame.train("corridor", learner=given)


@pytest.mark.parametrize("table", ["", "[agent]\n"])
def test_a_world_cannot_name_a_learner(table, learner_file, tmp_path, processes):
    path, _ = learner_file()
    world = tmp_path / "world.toml"
    world.write_text(f"map = 'S.G'\n{table}learner = '{path}'\n", encoding="utf-8")
    with pytest.raises(qgame.InputError, match=r"line \d: .*learner"):
        qgame.train(world)
    assert not processes
