"""The player orders the waves, and each gives what its tile says."""

from random import Random

import pytest
from endless_runs import SEEDS, fresh, twin_of, wait

from qgame.base.limits import InputError
from qgame.endless.changes import WAVE
from qgame.endless.economy import BATTERY
from qgame.endless.inputs import Act
from qgame.endless.rota import Rota
from qgame.endless.rules import RULES
from qgame.endless.run import Run
from qgame.endless.streak import Cause
from qgame.endless.waves import Theme
from qgame.text.endless_cards import perk_of

THEMES = [wave.theme for wave in RULES.later_waves]


def test_whatever_is_chosen_each_wave_comes_once_in_a_round():
    for seed in range(50):
        rota, luck, played = Rota(RULES), Random(seed), []
        assert not rota.choices(WAVE)
        for tick in range(2 * WAVE, 17 * WAVE, WAVE):
            for _ in range(luck.randrange(3)):
                rota.choose(tick, luck.choice(rota.choices(tick)))
            played.append(rota.at(tick + WAVE - 1).theme)
        assert all(set(played[first : first + 5]) == set(THEMES) for first in (0, 5, 10))


def test_each_perk_is_what_its_tile_says():
    before = fresh(SEEDS[0])
    wait(before, 2 * WAVE)
    seen = {}
    for number, wave in enumerate(RULES.later_waves):
        run = twin_of(before)
        run.do(Act.WAVE, number)
        run.do(Act.PICK)
        run.streak.times, run.charge, points = 1, BATTERY / 2, run.ledger.points
        run.advance()
        seen[perk_of(wave)] = (
            round((run.ledger.points - points) / (run.income / 10)),
            run.drain / RULES.drain_at(run.tick),
            run.streak.after(Cause.SPARE) - 1,
            run.streak.after(Cause.FIND) - 1,
        )
    assert seen == {
        "Drain −25 %": (1, pytest.approx(0.75), 1, 1),
        "Spares: streak +2": (1, 1, 2, 1),
        "The richest gems": (1, 1, 1, 1),
        "Points ×2": (2, 1, 1, 1),
        "Finds: streak +2": (1, 1, 1, 2),
    }


def test_a_wave_is_chosen_only_between_waves_and_once_in_a_round():
    run, traps = fresh(SEEDS[0]), THEMES.index(Theme.TRAPS)
    wait(run, 2 * WAVE)
    run.do(Act.WAVE, traps)
    for ticks in (1, WAVE - 1):
        wait(run, ticks)
        with pytest.raises(InputError, match="not possible"):
            run.do(Act.WAVE, traps)


@pytest.mark.slow
def test_a_run_replays_with_the_waves_that_were_chosen():
    run, lit = Run(SEEDS[0]), set()
    while run.tick < 2 * WAVE + 100:
        if run.offer:
            for number in list(run.targets(Act.WAVE))[3:4]:
                run.do(Act.WAVE, number)
            run.do(Act.PICK)
        if run.lantern is not None and run.tick > run.lit_since + 15:
            run.do(Act.DARK)
        elif run.lantern is None and (new := [c for c in run.chances if c not in lit]):
            lit.add(new[0])
            run.do(Act.LIGHT, new[0].trail[len(new[0].trail) // 2 - 1])
        run.advance()
        assert not run.over
    again = Run.replayed(run.seed, run.inputs, run.tick)
    assert (again.perk.points, again.maze, again.ledger.points) == (2, run.maze, run.ledger.points)
