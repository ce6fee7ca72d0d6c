"""`qgame mark` on a class of 30, with eight levels of the campaign and random tries at them."""

import json
import resource
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

from common import QGAME, heading, output_of, row

from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS
from qgame.storage import catalog, hand_ins, packs
from qgame.storage.level_records import TRIES_KEPT, LevelRecord, Try

STUDENTS, LEVELS = 30, 8


def guess(level: Scenario, random: Random) -> Try:
    """Sliders anywhere, sparks and pads on any floor, and the rest as in the solution."""
    world, rules = level.world, level.rules
    floor = [world.place(cell) for cell in range(world.size) if world.tile(cell).traits.is_ground]
    settings: dict[str, Any] = dict(rules.solution)
    for knob in rules.knobs:
        if knob in KNOBS:
            scale = KNOBS[knob]
            settings[knob] = random.uniform(scale.value(0), scale.value(1))
        elif knob in ("sparks", "calm"):
            settings[knob] = random.sample(floor, dict(rules.stock).get(knob, 3))
        elif knob == "schedule":
            settings[knob] = [(0, random.random()), (random.randrange(1, rules.episodes), 0)]
    return Try(settings, 0, 0)


def main() -> None:
    random, names = Random(), catalog.campaign()
    spread = names[:: len(names) // LEVELS][:LEVELS]
    pack = packs.Pack("Week", tuple(map(catalog.built_in, spread)))
    heading("Marking", "Tries a level", "Tries judged", "Seconds", "Processor seconds")
    for count in (5, TRIES_KEPT):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "week.qpack").write_bytes(packs.encoded(pack))
            for student in range(STUDENTS):
                played = [
                    (level, LevelRecord(tries=tuple(guess(level, random) for _ in range(count))))
                    for level in pack.levels
                ]
                data = hand_ins.encoded(f"Student {student}", played)
                (folder / f"{student}{hand_ins.ENDING}").write_bytes(data)
            flags = ["--pack", folder / "week.qpack", "--csv", folder / "marks.csv", "--json"]
            began, used = time.perf_counter(), processor_seconds()
            rows = json.loads(output_of([*QGAME, "mark", folder, *flags]))["rows"]
            seconds, used = time.perf_counter() - began, processor_seconds() - used
            judged = sum(level["tries"] for one in rows for level in one["levels"])
            row(count, f"{judged:,}", f"{seconds:.1f}", f"{used:.1f}")


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
