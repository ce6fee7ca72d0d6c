"""The debrief names the real cause."""

from dataclasses import replace

import pytest

from qgame.base.cancellable import Work
from qgame.levels.debrief import Cause, debrief
from qgame.levels.fairness import held, starting
from qgame.levels.judge import attempt
from qgame.levels.trial import Trial
from qgame.storage import catalog


def played(level, settings):
    trial = Trial(level, settings)
    trial.advance(level.rules.episodes, None, Work())
    return debrief(trial, Work())


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("file", "change", "cause", "words"),
    [
        ("tests/worlds/bait.toml", {"epsilon": 0}, Cause.BAIT, "saw the goal"),
        ("tests/worlds/bait.toml", {"epsilon": 1}, Cause.EPISODES, "ε still at 1.00"),
        ("tests/worlds/late-door.toml", {"epsilon": 0}, Cause.WORSE_ROUTE, "through the door"),
        ("tests/worlds/late-door.toml", {"epsilon": 0.6}, Cause.LIVES, "only 45 lives"),
        ("tests/worlds/pilot.toml", {"schedule": [[0, 1], [150, 0]]}, Cause.SCORE, "explored for"),
        ("tests/worlds/pessimist.toml", {"epsilon": 0.05}, Cause.TIMID, "explored too little"),
        ("tests/worlds/gamma-far-prize.toml", {"gamma": 0.6}, Cause.SHORT_SIGHTED, "γ = 0.60"),
        ("tests/worlds/alpha-ice.toml", {"alpha": 0.9}, Cause.WORSE_ROUTE, "slippery"),
    ],
)
def test_the_largest_finding_is_the_cause(request, file, change, cause, words, seed):
    level = catalog.load(request.config.rootpath / file).changed(change)
    level = replace(level, challenge=replace(level.rules, seed=seed))
    finding = played(level, level.settings).findings[0]
    assert finding.cause == cause
    assert words in finding.words and finding.words.startswith(str(len(finding.agents)))


@pytest.mark.parametrize("name", catalog.levels())
def test_each_failed_agent_has_one_cause_and_the_judge_agrees(name):
    level = catalog.built_in(name)
    for settings in (starting(level), level.solved, held(level.solved, 1.0)):
        result = played(level, settings)
        passed = attempt(level, settings).passed.tolist()
        assert result.verdict.passed.tolist() == passed
        blamed = sorted(agent for finding in result.findings for agent in finding.agents)
        assert blamed == [agent for agent, won in enumerate(passed) if not won]


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("thin-ice", {"alpha": 0.9}, "α = 0.90 is high"),
        ("thin-ice", {"alpha": 0.013}, "α = 0.013 is low"),
        ("long-view", {"gamma": 0.8}, "keeps 11 %"),
        ("long-view", {"gamma": 1.0}, "γ = 1.00 is high"),
        ("bright-side", {"initial_q": 1.0}, "is high"),
        ("bright-side", {"initial_q": -0.5}, "is low"),
        ("breadcrumbs", {"trace_decay": 0.5}, "is low"),
        ("glacier", {"alpha": 0.7, "gamma": 0.95}, "α = 0.70 is high"),
    ],
)
def test_the_remark_points_away_from_the_wrong_end(name, change, words):
    level = catalog.built_in(name)
    assert words in played(level, replace(level.solved, **change)).remark
    assert not played(level, level.solved).remark


def test_a_trial_reads_the_same_however_it_is_cut():
    level = catalog.built_in("throttle")
    trials = [Trial(level, level.solved) for _ in range(3)]
    for trial, piece in zip(trials, (1, 7, level.rules.episodes), strict=True):
        while not trial.finished:
            trial.advance(trial.squad.episode + piece, None, Work())
    assert trials[0].marks == trials[1].marks == trials[2].marks
    assert trials[0].learned_at
