from qgame.scenes.shared.scene import Scene
from qgame.ui.widgets import Ui


def paste_clipboard(scene: Scene, ui: Ui) -> None:
    """What Ctrl+V does, for a button."""
    from qgame.scenes import opening  # It imports the scenes that have such a button.

    if (text := ui.paste()) is not None:
        opening.paste(scene, text)
