"""A run of levels that are played in order: the campaign, the drills, or a pack."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from qgame.learning.scenario import OwnLearner, Scenario
from qgame.levels.judge import PASS
from qgame.storage import catalog
from qgame.storage.level_key import level_key
from qgame.storage.profile import Profile

MAY_SKIP = 1  # Levels that can be left for later.


@dataclass(frozen=True)
class Course:
    levels: tuple[Scenario, ...]
    keys: tuple[str, ...]  # Under which their progress is stored.
    skins: tuple[str, ...]
    is_campaign: bool = False

    @staticmethod
    def built_in(pack: str) -> "Course":
        chapters = catalog.chapters(pack)
        names = tuple(name for chapter in chapters for name in chapter.levels)
        skins = tuple(chapter.skin for chapter in chapters for _ in chapter.levels)
        return Course(tuple(map(catalog.built_in, names)), names, skins, pack == "campaign")

    @staticmethod
    def of(levels: Sequence[Scenario]) -> "Course":
        return Course(tuple(levels), tuple(map(level_key, levels)), ("plain",) * len(levels))

    def scored_for(self, learner: OwnLearner | None) -> "Course":
        """A player's own learner has stars of its own, no locks and no ending."""
        if learner is None:
            return self
        return replace(
            self, keys=tuple(f"own-learner:{key}" for key in self.keys), is_campaign=False
        )

    def stars(self, profile: Profile) -> list[int]:
        return [profile.record(key).stars for key in self.keys]

    def are_open(self, profile: Profile) -> list[bool]:
        """After the campaign's first level, one that is not yet passed may be left for later."""
        stars = [
            max(profile.record(one).stars for one in catalog.lineage(key)) for key in self.keys
        ]
        if not self.is_campaign or profile.preferences.unlock_all:
            return [True] * len(stars)
        left_behind = accumulate((count < PASS for count in stars[:-1]), initial=0)
        return [
            bool(count) or not number or (stars[0] > 0 and left <= MAY_SKIP)
            for number, (count, left) in enumerate(zip(stars, left_behind, strict=True))
        ]
