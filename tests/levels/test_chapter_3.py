"""What each level of "Still water" tells the player is true of it."""

from levels.tries import AGENTS, SEED, play

from qgame.learning.squad import Squad
from qgame.storage.catalog import built_in
from qgame.world.tiles import ACTIONS


def test_guard_rails_make_any_epsilon_safe():
    bare = play("guard-rails", calm=())
    assert bare.learned > 0.5 and bare.alive < 0.01
    timid, wild = play("guard-rails", epsilon=0.1), play("guard-rails", epsilon=1.0)
    assert timid.loses and wild.wins
    traps = wild.level.world.letters.count("T")
    assert wild.verdict.falls.max() <= traps


def test_old_road_stops_costing_lives_once_the_shortcut_is_learned():
    level = built_in("old-road")
    squad = Squad(level.world, level.solved, AGENTS, SEED)
    early = squad.run(200).falls.mean()
    assert squad.run(500).falls.mean() - early < early / 10
    loop_guarded = play("old-road", calm=((2, 10), (2, 12), (1, 3), (4, 1)))
    assert loop_guarded.learned > 0.95 and loop_guarded.alive < 0.1
    assert play("old-road", sparks=()).learned < 0.5


def test_crossroads_pad_shuts_good_and_bad_doors_alike():
    every_crossing = play("crossroads", calm=((4, 3), (4, 7), (4, 11)))
    assert every_crossing.falls < 0.1 and every_crossing.arriving_in(28) > 0.95
    assert play("crossroads", calm=((3, 3), (5, 3), (3, 7), (5, 7))).alive < 0.01
    assert play("crossroads", calm=((3, 3), (5, 3), (4, 7), (3, 11))).wins


def test_the_sluices_need_pads_as_one_way_gates_and_not_at_every_trap():
    near, far = ((1, 3), (1, 4), (1, 5)), ((6, 9), (6, 10))
    guarded = play("the-sluices", calm=near + far)
    assert guarded.loses and guarded.alive == 1
    assert guarded.squad.timeouts.mean() > 0.7 * guarded.level.rules.episodes
    for gates in (((3, 7), (4, 4)), ((4, 7), (5, 4)), ((4, 6), (6, 4))):
        assert play("the-sluices", calm=near + gates).wins
    level, gate = built_in("the-sluices"), (4, 7)
    squad = Squad(level.world, level.solved, AGENTS, SEED, log=1).run(40)
    moves = squad.traffic[0, level.world.cell(gate)]
    assert moves[ACTIONS.index("left")] > 2 * moves[ACTIONS.index("up")]


def test_toll_gate_is_found_only_by_risking_its_trap():
    toll, door = (1, 10), (2, 10)
    pads = (*built_in("toll-gate").solved.calm, toll)
    for epsilon in (0.1, 0.6):
        padded = play("toll-gate", calm=pads, epsilon=epsilon)
        assert padded.alive == 1 and padded.arriving_in(30) > 0.95
    sparked = play("toll-gate", sparks=(toll, door), epsilon=0.0)
    assert sparked.learned > 0.95 and sparked.alive < 0.01
    assert play("toll-gate", sparks=()).learned < 0.8
    assert play("toll-gate", epsilon=0.08).wins and play("toll-gate", epsilon=0.15).wins


def test_water_garden_needs_sparks_pads_and_a_little_epsilon():
    solved = built_in("water-garden").solved
    assert play("water-garden", epsilon=0.0).arriving_in(34) > 0.95
    assert play("water-garden", sparks=solved.sparks[-1:]).learned < 0.75
    assert play("water-garden", sparks=(*solved.sparks, (6, 6))).alive < 0.01
    assert play("water-garden", epsilon=0.2).alive < 0.01
    assert play("water-garden", calm=((3, 2), (3, 4), (3, 14), (7, 3), (2, 9))).loses
