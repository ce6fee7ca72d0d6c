"""The squad's stream, on worlds that mix every tile."""

import pygame
import pytest
from mixed_worlds import mixed_world

from qgame.board.camera import Camera
from qgame.board.flow import FlowView, apart
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.levels.snapshot import lanes_of
from qgame.solving.routes import follow_each
from qgame.world.flow import flow_of
from qgame.world.states import space_of


@pytest.mark.parametrize("seed", range(80))
def test_what_lies_on_the_floor_keeps_to_the_cells_that_were_walked(seed):
    world, camera, surface = mixed_world(seed), Camera(), pygame.Surface((300, 240))
    squad = Squad(world, Settings(epsilon=0.5), 10, seed, log=1).run(10)
    flow = flow_of(world, squad.traffic, 100)
    view = FlowView(world)
    view.show(*apart(flow, lanes_of(world, follow_each(space_of(world, 9), squad.policies))))
    view.update(9)
    camera.frame(surface.get_rect(), world.width, world.height, 1)
    view.draw(surface, camera)
    walls = [cell for cell, letter in enumerate(world.letters) if letter == "#"]
    assert not any(any(surface.get_at(camera.rect_of(cell).center)[:3]) for cell in walls)
