from qgame.scenes.shared.dialogs import Dialog, explained
from qgame.scenes.shared.scene import Scene
from qgame.storage import files
from qgame.storage.library import slug
from qgame.ui import clipboard


def export(scene: Scene, subject: str, ending: str, data: bytes) -> None:
    """Save a new file among the player's exports, and say where it is."""
    with explained(scene, "The export failed"):
        path = files.unused(scene.services.folder / "exports" / f"{slug(subject)}-{ending}")
        files.write(path, data)
        choices = {"Copy the path": lambda: clipboard.write(str(path)), "Close": None}
        scene.push(Dialog(scene.services, "Exported", str(path), choices))
