"""endless.json: the high scores, and the run in progress as its seed and the player's inputs.

Each set of rules has its records under its name, so that each version finds its own. Those of 2.0
are at the top level.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from qgame.endless.earlier_rules import RULES_OF_2_1, RULES_OF_2_3, RULES_OF_2_4, RULES_OF_2_6_0
from qgame.endless.inputs import Act
from qgame.endless.rules import RULES, Rules
from qgame.endless.run import Run
from qgame.storage.document import Document, Table
from qgame.storage.level_records import Count

SCORES_KEPT = 10
PLAYABLE = (RULES, RULES_OF_2_4, RULES_OF_2_3, RULES_OF_2_1)  # One for each table.
EARLIER_REVISIONS = (RULES_OF_2_6_0,)

T = TypeVar("T")


class HighScore(Struct, frozen=True):
    name: str  # Of the run, which has one place in the table however often it is entered.
    initials: str
    points: Count
    ticks: Count
    seed: Count


class _Standing(Struct, frozen=True):
    """What counts of a saved run, even if its inputs are not understood."""

    name: str
    seed: Count
    ticks: Count
    points: Count

    def score(self, initials: str) -> HighScore:
        return HighScore(self.name, initials, self.points, self.ticks, self.seed)


class SavedRun(_Standing, frozen=True):
    inputs: tuple[tuple[int, Act, int], ...]
    revision: Count = 0  # Of its rules.

    @classmethod
    def of(cls, name: str, run: Run) -> "SavedRun":
        return cls(name, run.seed, run.tick, run.points, tuple(run.inputs), run.rules.revision)


class Recap(Struct, frozen=True):
    """Of the last run that ended, for the next to be compared with. Faults go by their names."""

    points: Count
    ticks: Count
    saves: Count
    cuts: Count
    taken: Count
    passed: Count
    falls: Count
    losses: dict[str, Count]  # In points.
    told: dict[str, Count]  # How many endings have named each, this one among them.
    good_digs: Count = 0
    poor_digs: Count = 0
    streak: Count = 0  # The highest.
    jackpots: Count = 0

    @classmethod
    def of(cls, run: Run, told: dict[str, int]) -> "Recap":
        ledger = run.ledger
        losses = {fault.name: round(loss.points) for fault, loss in ledger.losses.items()}
        counts = (ledger.saves, ledger.cuts, ledger.taken, ledger.passed, ledger.falls)
        digs = (ledger.good_digs, ledger.poor_digs)
        feats = (run.streak.highest, ledger.jackpots)
        return cls(run.points, run.tick, *counts, losses, told, *digs, *feats)


class _Records(Struct):
    scores: tuple[HighScore, ...] = ()
    run: _Standing | None = None


class _Content(_Records):
    today: _Records = msgspec.field(default_factory=_Records, name=RULES.name)
    of_2_4: _Records = msgspec.field(default_factory=_Records, name=RULES_OF_2_4.name)
    of_2_3: _Records = msgspec.field(default_factory=_Records, name=RULES_OF_2_3.name)
    of_2_1: _Records = msgspec.field(default_factory=_Records, name=RULES_OF_2_1.name)

    def under(self, rules: Rules) -> _Records:
        tables = (self.today, self.of_2_4, self.of_2_3, self.of_2_1)
        return tables[[each.name for each in PLAYABLE].index(rules.name)]


class EndlessFile:
    """Changes are in memory until `save`, which any thread may call."""

    def __init__(self, folder: Path, notices: list[str]) -> None:
        self._document = Document(folder / "endless.json", _Content, notices)
        self.save = self._document.save
        self._read: tuple[Table | None, _Content] = (None, _Content())

    def scores(self, rules: Rules = RULES) -> tuple[HighScore, ...]:
        """Highest first. Of equal scores, the earlier ranks higher."""
        return self._content.under(rules).scores

    @property
    def scores_of_2_0(self) -> tuple[HighScore, ...]:
        return self._content.scores

    @property
    def waiting(self) -> tuple[SavedRun, Rules] | None:
        for rules in (*PLAYABLE, *EARLIER_REVISIONS):
            if (run := self._record(rules, "run", SavedRun)) and run.revision == rules.revision:
                return run, rules
        return None

    @property
    def has_unreadable_run(self) -> bool:
        return any(self._content.under(rules).run for rules in PLAYABLE) and not self.waiting

    def recap(self, rules: Rules = RULES) -> Recap | None:
        return self._record(rules, "recap", Recap)

    def keep_recap(self, recap: Recap, rules: Rules) -> None:
        self._change(rules, lambda records: records | {"recap": msgspec.to_builtins(recap)})

    def keep(self, run: SavedRun, initials: str, rules: Rules = RULES) -> None:
        """Another run that was waiting gives up its place, and its points go into its table."""
        stored = msgspec.to_builtins(run)

        def make_way(records: Table) -> Table:
            waiting = records.get("run")
            if not waiting or waiting["name"] == run.name:
                return records
            return _finished(records, msgspec.convert(waiting, _Standing).score(initials))

        for each in PLAYABLE:
            self._change(each, make_way)
        self._change(rules, lambda records: records | {"run": stored})

    def finish(self, score: HighScore, rules: Rules = RULES) -> None:
        self._change(rules, lambda records: _finished(records, score))

    def enter_run_of_2_0(self, initials: str) -> HighScore | None:
        """Its score, if that is new to its table. The run stays, for 2.0 to go on with."""
        run, entered = self._content.run, {(s.name, s.points) for s in self.scores_of_2_0}
        if not run or not run.points or (run.name, run.points) in entered:
            return None
        score = run.score(initials)
        self._document.change(lambda table: table | {"scores": _ranked(table, score)})
        return score

    def _record(self, rules: Rules, key: str, shape: type[T]) -> T | None:
        """None too if it is not understood, which must not cost the scores beside it."""
        try:
            return msgspec.convert(self._document.content.get(rules.name, {}).get(key), shape)
        except msgspec.ValidationError:
            return None

    def _change(self, rules: Rules, edit: Callable[[Table], Table]) -> None:
        self._document.change(lambda table: table | {rules.name: edit(table.get(rules.name, {}))})

    @property
    def _content(self) -> _Content:
        table = self._document.content
        if table is not self._read[0]:
            self._read = (table, msgspec.convert(table, _Content))
        return self._read[1]


def _ranked(records: Table, score: HighScore) -> list[Table]:
    scores = [one for one in records.get("scores", ()) if one["name"] != score.name]
    scores += [msgspec.to_builtins(score)] * bool(score.points)
    return sorted(scores, key=lambda one: -one["points"])


def _finished(records: Table, score: HighScore) -> Table:
    waiting = records.get("run")
    return records | {
        "scores": _ranked(records, score)[:SCORES_KEPT],
        "run": None if waiting and waiting["name"] == score.name else waiting,
    }
