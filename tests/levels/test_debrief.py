"""The debrief names the real cause, and its advice points towards a win."""

from dataclasses import replace

import pytest
from levels.tries import down

from qgame.base.cancellable import Work
from qgame.learning.settings import KNOBS
from qgame.levels.careless import held
from qgame.levels.debrief import Cause
from qgame.levels.fairness import starting
from qgame.levels.judge import attempt
from qgame.levels.run import at_once
from qgame.levels.tips import Advice, Tip
from qgame.levels.trial import Trial
from qgame.storage import catalog, reader
from qgame.text.debrief import advice_words, findings_words

TOLL_GATE = """format = 2
map = '''
#T#T#
S...G
#T###
'''
[agent]
decay = 1.0
[challenge]
episodes = 300
lives = 20
knobs = ["epsilon", "calm"]
stock = { calm = 1 }
solution = { epsilon = 0.15, calm = [[1, 1]] }
"""

ONE_SLIDER = [
    n for n in catalog.levels() if catalog.built_in(n).rules.knobs in [(k,) for k in KNOBS]
]


def played(level, settings):
    return at_once(level, settings, Work())


def study(request, name, seed=0):
    level = catalog.load(request.config.rootpath / "tests/worlds" / f"{name}.toml")
    return replace(level, challenge=replace(level.rules, seed=seed))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "change", "cause", "words"),
    [
        ("bait", {"epsilon": 0}, Cause.BAIT, "saw the gem"),
        ("bait", {"epsilon": 1}, Cause.EPISODES, "had not yet learned"),
        ("late-door", {"epsilon": 0}, Cause.WORSE_ROUTE, "would do"),
        ("late-door", {"epsilon": 0.6}, Cause.LIVES, "ran out of lives"),
        ("pilot", {"schedule": [[0, 1], [150, 0]]}, Cause.SCORE, "scored about"),
        ("pessimist", {"epsilon": 0.05}, Cause.TIMID, "explored too little"),
        ("gamma-far-prize", {"gamma": 0.6}, Cause.SHORT_SIGHTED, "γ = 0.60"),
        ("alpha-ice", {"alpha": 0.9}, Cause.WORSE_ROUTE, "slippery"),
    ],
)
def test_the_largest_finding_is_the_cause(request, name, change, cause, words, seed):
    level = study(request, name, seed).changed(change)
    result = played(level, level.settings)
    finding, told = result.findings[0], findings_words(result)[0]
    assert finding.cause == cause
    assert words in told and told.startswith(str(len(finding.agents)))


@pytest.mark.parametrize("name", catalog.levels())
@pytest.mark.slow
def test_the_words_account_for_each_failed_agent_and_the_judge_agrees(name):
    level = catalog.built_in(name)
    for settings in (starting(level), held(level.solved, 1.0)):
        result, passed = played(level, settings), attempt(level, settings).passed
        assert result.verdict.passed.tolist() == passed.tolist()
        assert sum(int(words.split()[0]) for words in findings_words(result)) == (~passed).sum()


@pytest.mark.parametrize("name", ONE_SLIDER)
def test_following_the_advice_along_a_slider_wins(name):
    level, low, high = catalog.built_in(name), 0.0, 1.0
    (key,) = level.rules.knobs
    for _ in range(7):
        result = played(level, replace(level.settings, **{key: KNOBS[key].value((low + high) / 2)}))
        if result.passed:
            break
        more = result.advice.tip in (Tip.EXPLORE_MORE, Tip.TOO_LOW)
        low, high = ((low + high) / 2, high) if more else (low, (low + high) / 2)
    assert result.passed


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "change", "tip", "place"),
    [
        ("sparks", {}, Tip.PLACE_SOME, None),
        ("sparks", {"sparks": [(1, 6)]}, Tip.TURNED_BACK, (2, 6)),
        ("sparks", {"sparks": [(1, 6), (2, 6), (3, 6), (1, 4)]}, Tip.SPARK_BY_DANGER, (1, 4)),
        ("sparks", {"sparks": [(2, 6), (3, 6)]}, Tip.IDLE_SPARKS, None),
        ("sparks", {"sparks": [(1, 7)]}, Tip.LOOK_ELSEWHERE, None),
        ("lantern", {"lantern": [(20, 2, 6), (120,)]}, Tip.EARLY_LIGHT, None),
        ("lantern", {"lantern": [(120, 1, 3), (240,)]}, Tip.LIGHT_BY_DANGER, (1, 2)),
        ("lantern", {"lantern": [(120, 2, 6), (240,)]}, Tip.MORE_TO_FIND, (4, 6)),
        (
            "calm",
            {"epsilon": 0.6, "calm": [(1, 7), (1, 11), (5, 3), (5, 7), (5, 9), (5, 11)]},
            Tip.UNGUARDED,
            (1, 3),
        ),
        (
            "calm",
            {"epsilon": 0.05, "calm": [(1, 3), (1, 7), (1, 11), (5, 3), (5, 7), (5, 9), (5, 11)]},
            Tip.EXPLORE_MORE,
            None,
        ),
    ],
)
def test_advice_on_placing_points_at_the_cell_to_blame(request, name, change, tip, place, seed):
    level = study(request, name, seed)
    advice = played(level, level.changed(change).settings).advice
    assert (advice.tip, advice.cell) == (tip, place and level.world.cell(place))


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("thin-ice", {"alpha": 0.9}, "α = 0.90 is high"),
        ("thin-ice", {"alpha": 0.013}, "α = 0.013 is low"),
        ("long-view", {"gamma": 0.8}, "keeps 11 %"),
        ("long-view", {"gamma": 1.0}, "γ = 1.00 is high"),
        ("bright-side", {"initial_q": 1.0}, "is high"),
        ("glacier", {"alpha": 0.7, "gamma": 0.95}, "α = 0.70 is high"),
        ("night-watch", {"decay": 0.5 ** (1 / 60)}, "fades too soon"),
        ("night-watch", {"decay": 0.5 ** (1 / 900)}, "fades too slowly"),
    ],
)
def test_advice_on_a_knob_says_which_way_and_why(name, change, words):
    level = catalog.built_in(name)
    result = played(level, replace(level.solved, **change))
    assert words in advice_words(result.advice, result)
    assert played(level, level.solved).advice is None


def test_the_advice_never_asks_for_a_pad_where_the_solution_takes_a_risk():
    level = reader.parse(TOLL_GATE, "toll gate")
    bold = at_once(level, replace(level.solved, epsilon=0.4), Work(1))
    assert bold.advice == Advice(Tip.TOO_MUCH_RISK, "epsilon", level.world.cell((1, 3)))
    unguarded = at_once(level, replace(level.solved, calm=()), Work(1))
    assert unguarded.advice == Advice(Tip.UNGUARDED, "calm", level.world.cell((1, 1)))


@pytest.mark.parametrize(
    ("name", "sparks", "tip", "place", "dark"),
    [
        ("the-ditch", [(0, 3)], Tip.NEARLY_THERE, (1, 3), True),
        ("the-ice-house", [*down(1, 1, 3), *down(6, 5, 8)], Tip.SPARE_SPARKS, (2, 1), False),
        ("the-boathouse", [(2, 9), *down(6, 3, 6)], Tip.RARE_CHANCE, (1, 9), True),
        ("the-locksmith", [*down(3, 1, 2), *down(8, 1, 2)], Tip.MANY_KEYS, None, False),
        ("the-clock-tower", down(7, 1, 2), Tip.TOO_EARLY, (2, 7), False),
        ("the-great-hall", down(3, 1, 7), Tip.OTHER_KEYS, (5, 3), False),
        ("the-night-guard", [(1, 7), (5, 9)], Tip.OUT_OF_STEP, (5, 9), False),
        ("the-locksmith", [*down(3, 1, 2), *down(13, 1, 2)], Tip.MORE_TO_FIND, (2, 8), False),
        ("the-courtyards", [(6, 1)], Tip.BAIT_ON_THE_WAY, None, False),
        ("rabbit-holes", [(1, 2), (4, 10)], Tip.TURNED_BACK, (4, 11), False),
    ],
)
def test_the_tempting_try_at_a_level_is_told_why_it_failed(name, sparks, tip, place, dark):
    level = catalog.built_in(name)
    advice = played(level, replace(level.solved, sparks=tuple(sparks))).advice
    assert (advice.tip, advice.cell, advice.dark) == (tip, place and level.world.cell(place), dark)


def test_a_squad_that_has_left_the_gem_for_a_sweet_is_not_told_that_it_did_better():
    level = catalog.built_in("curfew")
    without_the_detour = (*level.solved.lantern[:2], (180,))
    result = played(level, replace(level.solved, lantern=without_the_detour))
    assert result.findings[0].cause == Cause.BAIT and result.advice.tip == Tip.NEW_BAIT


def test_a_near_miss_with_the_lantern_rings_a_place_that_stayed_dark():
    level = catalog.built_in("curfew")
    one_end = tuple(move if move[1:] != (2, 13) else move[:1] for move in level.solved.lantern)
    advice = played(level, replace(level.solved, lantern=one_end)).advice
    assert advice == Advice(Tip.NEARLY_THERE, "lantern", level.world.cell((2, 13)))


def test_a_turning_that_needs_a_pad_is_not_said_to_need_more_chances():
    level = catalog.built_in("the-weir")
    by_the_traps = replace(level.solved, calm=((1, 3), (1, 16), (3, 11), (4, 12)))
    assert played(level, by_the_traps).advice == Advice(
        Tip.NEARLY_THERE, "", level.world.cell((1, 6))
    )


def test_a_slider_beside_the_right_pieces_is_blamed():
    level = catalog.built_in("the-weir")
    for half_life, tip in ((20, Tip.EXPLORE_MORE), (600, Tip.EXPLORE_LESS)):
        retuned = replace(level.solved, decay=0.5 ** (1 / half_life))
        assert played(level, retuned).advice == Advice(tip, "decay")


def test_a_passage_that_was_lit_from_the_wrong_end_has_the_other_end_ringed():
    level = catalog.built_in("curfew")
    from_the_top = ((90, 2, 7), (135, 3, 7), *level.solved.lantern[2:])
    advice = played(level, replace(level.solved, lantern=from_the_top)).advice
    assert advice == Advice(Tip.NEARLY_THERE, "lantern", level.world.cell((4, 7)))


def test_a_detour_round_a_risk_is_not_blamed_on_too_little_exploring():
    level = catalog.built_in("the-cliff-path")
    assert played(level, replace(level.solved, calm=())).advice.tip == Tip.SHUNS_RISK


def test_a_near_miss_rings_the_dark_cell_where_the_rest_turn_back():
    level = catalog.built_in("cold-ground")
    short = replace(level.solved, sparks=level.solved.sparks[:-2])
    advice = at_once(level, short, Work(1)).advice
    assert advice == Advice(Tip.NEARLY_THERE, "", level.world.cell((3, 17)))


def test_a_near_miss_with_a_spark_on_every_cell_of_the_route_is_debriefed():
    text = 'format = 2\nmap = "BS..G"\n[agent]\nepsilon = 0.0\ndecay = 1.0\n[challenge]\n'
    level = reader.parse(text + 'episodes = 10\nknobs = ["sparks"]', "covered")
    covered = replace(level.settings, sparks=((0, 1), (0, 2), (0, 3)))
    assert at_once(level, covered, Work(1)).advice == Advice(Tip.NEARLY_THERE, "", 1)


def test_the_counts_on_the_traps_add_up_to_the_falls(request):
    level = study(request, "sparks")
    calm, deadly = (played(level, level.changed({"sparks": s}).settings) for s in ([], [(1, 4)]))
    assert calm.last.falls_at.sum() == pytest.approx(calm.verdict.falls.mean())
    assert deadly.last.falls_at.sum() == pytest.approx(level.rules.lives)


def test_a_trial_reads_the_same_however_it_is_cut():
    level = catalog.built_in("throttle")
    trials = [Trial(level, level.solved) for _ in range(3)]
    for trial, piece in zip(trials, (3, 7, level.rules.episodes), strict=True):
        while not trial.finished:
            trial.advance(trial.squad.episode + piece, None, Work())
    assert trials[0].marks == trials[1].marks == trials[2].marks
    assert trials[0].marks[-1].on_best > 0.9


@pytest.mark.parametrize(
    ("name", "changes", "tip"),
    [
        ("harvest", {"sparks": [(2, 4), (6, 5), (6, 15)]}, Tip.NEW_BAIT),
        ("harvest", {"sparks": [(2, 4), (6, 5), (4, 10), (5, 10), (6, 10)]}, Tip.SLOW_TRAIL),
        (
            "the-eyrie",
            {"sparks": [(5, 11), (10, 14)], "lantern": [(305, 1, 12), (355,)]},
            Tip.STILL_AFRAID,
        ),
    ],
)
def test_advice_knows_that_expected_sarsa_shuns_its_own_exploring(name, changes, tip):
    level = catalog.built_in(name)
    result = at_once(level, level.changed(changes).settings, Work(1))
    assert result.advice.tip == tip and not result.marked.idle


@pytest.mark.parametrize("seed", range(3))
def test_a_spark_that_they_cross_between_a_patrols_rounds_is_said_to_be_dodged(seed):
    level = catalog.built_in("hide-and-seek")
    level = replace(level, challenge=replace(level.rules, seed=seed))
    lone, pair = (((5, 3),), ((5, 3), (5, 4)))
    result = at_once(level, replace(level.settings, sparks=lone), Work(1))
    assert result.advice == Advice(Tip.DODGED, "", level.world.cell((5, 3)))
    assert result.last.falls_at[level.world.cell((5, 3))] < 0.05 * level.rules.episodes
    assert at_once(level, replace(level.settings, sparks=pair), Work(1)).advice.tip == Tip.NEW_BAIT


@pytest.mark.parametrize("seed", range(3))
def test_a_scare_that_lasts_too_long_and_scattered_slips_each_get_a_ring(seed):
    eyrie, gully = (
        replace(level, challenge=replace(level.rules, seed=seed))
        for level in map(catalog.built_in, ("the-eyrie", "the-gully"))
    )
    lantern = ((100, 11, 9), (146,), (300, 1, 12), (323,))
    advice = at_once(eyrie, replace(eyrie.solved, lantern=lantern), Work(1)).advice
    assert advice == Advice(Tip.LIT_TOO_LONG, "lantern", eyrie.world.cell((1, 12)))
    fork = at_once(gully, replace(gully.solved, sparks=down(3, 1, 3)), Work(1)).fork
    assert gully.world.place(fork.cell) in gully.solved.sparks


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "change", "tip"),
    [
        (
            "the-balconies",
            {"sparks": (*down(9, 4, 6), *[(6, column) for column in range(10, 14)], (5, 13))},
            Tip.JUMPING,
        ),
        (
            "the-shutters",
            {"lantern": ((105, 5, 5), (165, 5, 8), (225, 5, 10), (285, 5, 12), (345,))},
            Tip.PAD_POINTS_BACK,
        ),
        (
            "the-gatehouse",
            {"sparks": ((5, 1), (5, 2)), "lantern": ((245, 1, 6), (335,))},
            Tip.MANY_KEYS,
        ),
    ],
)
def test_a_plan_that_backfires_is_told_how(name, change, tip, seed):
    level = catalog.built_in(name)
    level = replace(level, challenge=replace(level.rules, seed=seed))
    assert at_once(level, replace(level.solved, **change), Work(1)).advice.tip == tip
