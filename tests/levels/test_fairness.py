"""Each rule of fairness passes a good level, and fails one that breaks it."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from qgame.base.cancellable import Work
from qgame.cli import main
from qgame.levels import careless, fairness, screening
from qgame.levels.breaches import breaches
from qgame.levels.campaign_rules import check_campaign, late_waivers, won_by_one_knob
from qgame.levels.careless import Recipe
from qgame.levels.faults import Rule
from qgame.levels.judge import STAR_SHARES, attempt
from qgame.levels.making.pass_marks import with_rules
from qgame.storage import catalog, reader
from qgame.storage.catalog import built_in
from qgame.text.fairness import fault_words

WORLDS = Path(__file__).parents[1] / "worlds"


def study(name):
    return catalog.load(WORLDS / f"{name}.toml")


def drawn(rows, piece, stock, solution, tiles=""):
    return reader.parse(
        f"""format = 2
map = "{rows}"
tiles = {{ {tiles} }}
agent = {{ alpha = 1.0, epsilon = 0.0, decay = 1.0 }}
[challenge]
episodes = 150
lives = 20
knobs = ["{piece}"]
stock = {{ {piece} = {stock} }}
solution = {{ {piece} = {solution} }}
""",
        "drawn",
    )


def tuned(level, **changes):
    return replace(level, settings=replace(level.settings, **changes))


@cache
def faults(level):
    return {fault.rule: fault for fault in fairness.check(level, Work(1)).faults}


TRAIL, LANTERN, FIRST = study("trail"), study("lantern"), built_in("first-steps")
HAIRPIN, THROTTLE = built_in("hairpin"), built_in("throttle")
SHORT = drawn("B.S..G", "sparks", 3, [[0, 2], [0, 3], [0, 4]])
BROKEN = [
    (with_rules(HAIRPIN, solution=()), Rule.NO_SOLUTION, "stores no solution"),
    (with_rules(HAIRPIN, lives=5), Rule.SOLUTION_LOSES, "does not earn three"),
    (with_rules(HAIRPIN, lives=5), Rule.FEW_SEEDS, "0 of 20"),
    (tuned(HAIRPIN, epsilon=0.14), Rule.START_WINS, "already earn"),
    (with_rules(HAIRPIN, lives=None), Rule.END_WINS, "ε held at 1"),
    (with_rules(HAIRPIN, lives=None), Rule.WINDOW, "of the slider"),
    (with_rules(HAIRPIN, knobs=("epsilon", "trace_decay")), Rule.IDLE_KNOB, "trace_decay has no"),
    (with_rules(THROTTLE, min_return=None), Rule.FIXED_WINS, "a fixed ε earns a star"),
    (with_rules(THROTTLE, episodes_per_second=100), Rule.HURRIED, "window for acting"),
    (with_rules(built_in("gold-rush"), min_return=None), Rule.DECAY_NEEDLESS, "three stars (ε"),
    (with_rules(TRAIL, stock=(("sparks", 5),)), Rule.OVER_STOCK, "6 sparks, and the stock is 5"),
    (with_rules(HAIRPIN, knobs=("gamma",), solution=(("gamma", 0.4),)), Rule.PAST_SLIDER, "0.5 to"),
    (with_rules(LANTERN, episodes_per_second=100), Rule.HURRIED, "window for acting"),
    (SHORT, Rule.FIXED_WINS, "a fixed ε earns a star"),
    (SHORT, Rule.BURST_WINS, "one burst"),
    (SHORT, Rule.LUCK_WINS, "of random placings"),
    (SHORT, Rule.RECIPE_WINS, "along the best route"),
    (study("calm"), Rule.RECIPE_WINS, "a pad beside each trap"),
    (drawn("B.S..G", "lantern", 100, [[0, 0, 3], [100]]), Rule.RECIPE_WINS, "a parked lantern"),
]


@pytest.mark.parametrize("name", ["sparks", "trail", "lantern", "spare-key"])
def test_a_placing_study_is_fair(name):
    assert not faults(study(name))


@pytest.mark.parametrize(("level", "rule", "words"), BROKEN)
def test_a_level_that_breaks_a_rule_is_told_so(level, rule, words):
    fault = faults(level)[rule]
    assert words in fault_words(fault)
    if fault.tried:
        assert attempt(level, fault.tried).stars


def test_a_spark_on_each_door_is_a_recipe():
    level = study("sparks")
    rows = ("##T#T#D#T#T##.#", "######D######.#", "#.....D.......#")
    rows = (level.world.rows[0], "S.....D.......#", *rows, "#.#T##D##T###.#", "#.####D######.#")
    world = replace(level.world, rows=(*rows, *level.world.rows[-2:]))
    level = replace(level, world=world)
    assert attempt(level, dict(careless.recipes(level))[Recipe.DOORS]).stars == 3


def test_a_burst_can_win_where_no_fixed_epsilon_does():
    assert set(faults(with_rules(TRAIL, lives=60))) & {Rule.BURST_WINS, Rule.FIXED_WINS} == {
        Rule.BURST_WINS
    }


def test_a_waiver_excuses_the_recipes_and_nothing_else():
    assert not faults(with_rules(study("calm"), waive="recipes"))
    assert set(faults(with_rules(SHORT, waive="recipes"))) == set(faults(SHORT)) - {
        Rule.RECIPE_WINS
    }


@pytest.mark.parametrize("name", ["sparks", "calm", "lantern"])
def test_careless_placings_are_ones_that_a_player_could_make(name):
    level = study(name)
    random = list(careless.random_placings(level, 40))
    assert len(set(random)) == 40 and {one.epsilon for one in random} == {level.solved.epsilon}
    for settings in (*random, *(settings for _, settings in careless.recipes(level))):
        assert not breaches(level, replace(level, settings=settings))


def test_the_lantern_goes_out_when_its_light_is_spent():
    moves = ((10, 2, 6), (110,), (200, 5, 6), (300,))
    assert careless.drained(LANTERN, moves) == ((10, 2, 6), (110,), (200, 5, 6), (220,))


@pytest.mark.parametrize("needed", STAR_SHARES)
def test_screening_agrees_with_the_judge(needed):
    for epsilon in fairness.slider_values("epsilon"):
        settings = replace(HAIRPIN.settings, epsilon=epsilon)
        share = attempt(HAIRPIN, settings, work=Work(1).part()).share
        assert screening.share(HAIRPIN, settings, Work(1)) == share
        assert screening.reaches(HAIRPIN, settings, needed, Work(1)) == (share >= needed)


def test_traps_matter_only_where_they_stop_a_careless_try():
    assert fairness.traps_matter(TRAIL, Work(1))
    assert not fairness.traps_matter(drawn("TB.S..G", "sparks", 1, [[0, 3]]), Work(1))
    assert not fairness.traps_matter(SHORT, Work(1))


def test_only_the_first_level_with_a_piece_may_waive_the_recipes():
    sparks, pads = (with_rules(study(name), waive="recipes") for name in ("sparks", "calm"))
    assert late_waivers({"a": sparks, "b": pads, "c": TRAIL}) == ()
    assert late_waivers({"a": TRAIL, "b": pads, "c": sparks, "d": pads}) == ("c", "d")


def test_one_knob_wins_a_slider_or_a_learner_but_not_a_placing():
    assert won_by_one_knob(HAIRPIN, Work(1)) and won_by_one_knob(built_in("daydream"), Work(1))
    assert not won_by_one_knob(study("calm"), Work(1))


def test_a_monotonous_campaign_breaks_each_rule_that_spans_levels():
    campaign = {f"level-{n}": with_rules(FIRST, waive="zero") for n in range(7)}
    campaign |= {"trail": TRAIL, "short": with_rules(SHORT, waive="recipes")}
    found = check_campaign(campaign, {}, Work(1)).faults
    words = {fault.rule: fault_words(fault) for fault in found}
    assert "1 of 1" in words[Rule.ONE_SETTING] and "7 levels" in words[Rule.MANY_WAIVERS]
    assert "7 levels" in words[Rule.MANY_SLIDERS]
    assert words[Rule.LATE_WAIVER].endswith("not short")
    assert words[Rule.HARMLESS_TRAPS].endswith("on short")


def test_the_command_reports_figures_and_faults(capsys):
    path = str(WORLDS / "calm.toml")
    assert main(["check", path, "--json"]) == 1
    found = json.loads(capsys.readouterr().out)
    report = found["levels"][path]
    assert (found["fair"], found["campaign"], report["broken"]) == (False, None, ["recipe_wins"])
    assert report["faults"][0].startswith("a pad beside each trap earns three stars")
    assert {"solution", "seeds_won", "start", "at_zero", "at_one", "window", "seconds"} < {*report}
    assert report["best_fixed"] < 0.5 and report["lucky"] < 0.02 and report["traps_matter"]
    assert main(["check", "hairpin"]) == 0
    assert capsys.readouterr().out.endswith("fair\n")


def test_the_manuals_examples_open_and_its_level_is_fair():
    manual = (WORLDS.parents[1] / "docs" / "levels.md").read_text(encoding="utf-8")
    level, world = (
        reader.parse(text, "manual") for text in re.findall(r"(?s)```toml\n(.*?)```", manual)
    )
    assert not faults(level) and world.world.patrols
