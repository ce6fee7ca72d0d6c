def test_with_reduced_motion_the_menu_shows_a_robot_that_has_learned(game):
    game.services.profile.set_preferences(reduced_motion=True)
    for _ in range(2):
        game.wait(1, pace=0.1)
        assert game.shows("Episode 260.") and game.app.scene.session.table.values.max() > 0.9
