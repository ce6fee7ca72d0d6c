from pathlib import Path

from playing import paste, play

from qgame.storage import catalog, writer

TRAIL = catalog.load(Path(__file__).parents[1] / "worlds" / "trail.toml").as_world()


def open_maker(sandbox, scenario):
    paste(sandbox, writer.as_toml(scenario))
    sandbox.click("Edit")
    sandbox.click("Make a challenge")


def test_a_level_of_sparks_is_made_saved_and_won(sandbox):
    open_maker(sandbox, TRAIL)
    for label in ("Calm pads", "Lantern", "Sparks", "Make it fair"):
        sandbox.click(label)
    assert sandbox.shows("Put sparks on") and sandbox.shows("everywhere instead")
    sandbox.click("Save to My levels")
    level = sandbox.services.library.find("Trail challenge").scenario
    assert level.rules.knobs == ("sparks",)
    for label in ("Back", "My levels", level.name):
        sandbox.click(label)
    assert play(sandbox, level.rules.solution).stars == 3


def test_it_opens_on_the_pieces_that_the_sandbox_has(sandbox):
    open_maker(sandbox, TRAIL.changed({"sparks": [[1, column] for column in range(4, 9)]}))
    sandbox.click("Make it fair")
    assert sandbox.shows("[1, 7] and [1, 8]")
