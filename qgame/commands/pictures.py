"""The pictures that `export` saves."""

from argparse import Namespace
from pathlib import Path

from qgame.board import film, picture
from qgame.commands.common import progress
from qgame.figures import boards, plots
from qgame.learning.scenario import Scenario
from qgame.learning.training import Training, seed_of
from qgame.storage import files
from qgame.ui import images, sheet

CHART = (800, 320)


def save(options: Namespace, scenario: Scenario, result: Training) -> None:
    white, settings = options.white, scenario.settings
    if options.board:
        looks = boards.of_training(scenario, result)
        files.write(Path(options.board), picture.as_png(*looks, white=white, settings=settings))
    if options.chart:
        chart = sheet.drawn(lambda ui, box: plots.curves(ui, box, result), CHART, white=white)
        files.write(Path(options.chart), images.png_of(chart))
    if options.gif:
        squad = scenario.squad(1, seed_of(scenario, options.seed), log=1)
        with progress(options, "Filming") as work:
            files.write(Path(options.gif), film.film(squad, result.episodes, white, work))
