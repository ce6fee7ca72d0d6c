"""A run of levels that are played in order: the campaign, or a pack."""

from collections.abc import Sequence
from dataclasses import dataclass

from qgame.learning.scenario import Scenario
from qgame.storage import catalog
from qgame.storage.level_key import level_key
from qgame.storage.profile import Profile


@dataclass(frozen=True)
class Course:
    levels: tuple[Scenario, ...]
    keys: tuple[str, ...]  # Under which their progress is stored.
    is_campaign: bool = False

    @staticmethod
    def campaign() -> "Course":
        names = catalog.levels()
        return Course(tuple(map(catalog.built_in, names)), tuple(names), is_campaign=True)

    @staticmethod
    def of(levels: Sequence[Scenario]) -> "Course":
        return Course(tuple(levels), tuple(map(level_key, levels)))

    def stars(self, profile: Profile) -> list[int]:
        return [profile.record(key).stars for key in self.keys]

    def is_open(self, number: int, profile: Profile) -> bool:
        """In the campaign, a star opens the next level."""
        if not self.is_campaign or profile.preferences.unlock_all or number == 0:
            return True
        return any(profile.record(key).stars for key in self.keys[number - 1 : number + 1])
