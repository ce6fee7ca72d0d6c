"""A spare gem can have several open sides, and the squad may learn any of them."""

import pytest
from endless_runs import SECOND, SEEDS, fresh, wait

from qgame.endless import sites
from qgame.endless.changes import Change, Role, Threat
from qgame.endless.earlier_rules import RULES_OF_2_6_0
from qgame.endless.economy import LEARNED
from qgame.endless.inputs import Act
from qgame.endless.maze import GEMS
from qgame.endless.upgrades import Upgrade


@pytest.mark.parametrize("seed", SEEDS)
def test_it_is_known_by_whichever_side_was_taught(seed):
    run = fresh(seed, Upgrade.SPARK)
    # A wall with the river on both sides, which is dealt as a gem to be entered downstream.
    upstream, wall, downstream = sites.doors(run.maze, run.route)[-1].trail
    spare = Change(wall, min(GEMS, key=GEMS.get), 0, 9 * SECOND, Role.SPARE, (downstream, wall))
    run._director.threats.append(threat := Threat(run.route[-1], 9 * SECOND, spare))
    run._change_maze([spare])
    run.spares.note_new_maze()
    wait(run, SECOND // 2)
    assert not run.spares.knowers(threat).any()

    run.do(Act.SPARK, upstream)
    wait(run, SECOND)
    assert threat in run.spares.secured
    run.rules = RULES_OF_2_6_0
    assert run.spares.knowers(threat).sum() < LEARNED
