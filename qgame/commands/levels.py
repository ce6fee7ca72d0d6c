"""`attempt`, `check`, `make` and `list`."""

import os
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgame.base.limits import InputError
from qgame.commands.common import about, flags_of, ignored, progress, scenario_of, with_learner
from qgame.commands.terminal import print_json, warn
from qgame.learning.scenario import Scenario
from qgame.storage import catalog, packs
from qgame.storage.files import is_folder
from qgame.text.basics import plain
from qgame.text.settings import describe

if TYPE_CHECKING:
    from qgame.levels.fairness import Report
    from qgame.levels.faults import Fault

COLUMNS = (
    "Solution", "Seeds", "Start", "ε=0", "ε=1", "Window", "Fixed ε", "Act in", "Burst", "Random",
    "Recipe", "Traps",
)  # fmt: skip


def attempt(options: Namespace) -> None:
    from qgame.levels.attempts import attempt_with
    from qgame.text.breaches import breach_words

    level = with_learner(options, catalog.load(options.file))
    tried = replace(scenario_of(options), learner=level.learner)
    with about(options.file), progress(options, "Judging") as work:
        result = attempt_with(level, flags_of(options), options.agents, options.seed, work)
    why = [breach_words(breach, level.rules) for breach in result.breaches]
    verdict, earned, failures = result.verdict, result.stars, result.failures
    warnings = why + ignored(options, tried)
    if options.json:
        print_json({"share": verdict.share, "stars": earned} | failures | {"warnings": warnings})
        warn(warnings)
        return
    stars = "★" * earned + "☆" * (3 - earned)
    print(f"{plain(level.name)}: {stars}  {verdict.passed.sum():,} of {options.agents:,} succeeded")
    for cause, count in failures.items():
        if count:
            print(f"{count:>7,} {cause.replace('_', ' ')}")
    for warning in warnings:
        print(plain(warning))


def _levels(files: list[str]) -> list[tuple[str, Scenario]]:
    levels: list[tuple[str, Scenario]] = []
    for file in files or catalog.levels():
        if packs.is_pack(Path(file)):
            inside = packs.read(Path(file)).levels
            levels += [(f"{file}: {n} {level.name}", level) for n, level in enumerate(inside, 1)]
            continue
        found = catalog.files_in(Path(file)) if is_folder(Path(file)) else [file]
        if not found:
            raise InputError(f"{file}: this folder has no level files")
        levels += [(str(name), catalog.load(str(name))) for name in found]
    for name, level in levels:
        with about(name):
            _ = level.rules
    return levels


def _cells(report: "Report", traps_matter: bool) -> list[str]:
    from qgame.levels.fairness import OTHER_SEEDS

    def shown(form: str, *figures: float | None) -> list[str]:
        return ["-" if figure is None else form.format(figure) for figure in figures]

    return [
        *shown("{:.0%}", report.solution),
        f"{report.seeds_won}/{OTHER_SEEDS}",
        *shown("{:.0%}", report.start, report.at_zero, report.at_one),
        *shown("{:.0%}", report.window, report.best_fixed),
        *shown("{:.1f} s", report.seconds),
        *shown("{:.0%}", report.best_burst),
        *shown("{:.1%}", report.lucky),
        *shown("{:.0%}", report.best_recipe),
        "matter" if traps_matter else "idle",
    ]


def _faults(faults: "tuple[Fault, ...]") -> dict[str, Any]:
    from qgame.text.fairness import fault_words

    return {
        "faults": [fault_words(fault) for fault in faults],
        "broken": [fault.rule.name.lower() for fault in faults],
    }


def check(options: Namespace) -> int:
    from qgame.base.cancellable import Work
    from qgame.levels import fairness
    from qgame.levels.campaign_rules import check_campaign

    levels, work = dict(_levels(options.files)), Work(options.threads)
    width = max(map(len, levels)) + 2
    knobs = {name: ",".join(level.rules.knobs) for name, level in levels.items()}
    knobs_width = max(map(len, ("Knobs", *knobs.values())))

    def row(name: str, knob_names: str, cells: Sequence[str]) -> str:
        return name.ljust(width) + knob_names.ljust(knobs_width) + "".join(f"{c:>9}" for c in cells)

    if not options.json:
        print(row("Level", "Knobs", COLUMNS))
    reports: dict[str, dict[str, Any]] = {}
    for name, level in levels.items():
        report, traps = fairness.check(level, work), fairness.traps_matter(level, work)
        reports[name] = vars(report) | _faults(report.faults) | {"traps_matter": traps}
        if not options.json:
            verdict = "UNFAIR: " + "; ".join(reports[name]["faults"]) if report.faults else "fair"
            print(row(plain(name), knobs[name], _cells(report, traps)), "", verdict, flush=True)

    whole: dict[str, Any] | None = None
    if not options.files:
        packs = ({n: levels[n] for n in names} for names in (catalog.campaign(), catalog.drills()))
        found = check_campaign(next(packs), next(packs), work)
        whole = vars(found) | _faults(found.faults)
        whole["best_setting"] = describe(*found.best_setting)
    fair = not any(one["faults"] for one in (*reports.values(), whole) if one)
    if options.json:
        print_json({"fair": fair, "levels": reports, "campaign": whole})
    elif whole:
        wins = f"{whole['best_wins']} of {whole['epsilon_levels']} ε levels"
        print(f"\nThe best single setting, {whole['best_setting']}, earns three stars on {wins}.")
        sliders = f"{len(whole['slider_levels'])} of the campaign's {len(catalog.campaign())}"
        print(f"One slider or one choice of learner wins {sliders} levels.")
        for fault in whole["faults"]:
            print(f"UNFAIR: {fault}")
    return 0 if fair else 1


def make(options: Namespace) -> int:
    from qgame.storage import files, reader, writer
    from qgame.text import making

    out, scenario = Path(options.out), scenario_of(options)
    if os.path.lexists(out):
        raise InputError(f"{out}: this file exists; choose another name, or remove it first")
    scenario = replace(scenario, name=options.name or scenario.name)
    knobs = tuple(knob.strip() for knob in options.knobs.split(","))
    with progress(options, "Searching") as work:
        made = making.make(scenario, knobs, options.brief, work)
    if made.level:
        text = writer.as_toml(made.level)
        reader.parse(text, str(out))  # A name or a brief may be too long to read back.
        files.write(out, text.encode())
    if options.json:
        curve = made.curve and asdict(made.curve)
        print_json({"fair": bool(made.level), "advice": made.advice, "curve": curve})
    elif made.level:
        print(plain(f"Saved {out}. {made.advice}"))
    else:
        print(f"No fair level was found. {made.advice}")
    return 0 if made.level else 1


def list_(options: Namespace) -> None:
    if options.json:
        worlds = [name for names in catalog.WORLDS.values() for name in names]
        print_json({"worlds": worlds, "levels": catalog.levels(), "campaign": catalog.campaign()})
        return
    groups = catalog.WORLDS | {
        f"{pack.title()}: {chapter.title}": chapter.levels
        for pack in ("campaign", "drills")
        for chapter in catalog.chapters(pack)
    }
    for title, names in groups.items():
        print(title, *(f"  {name:<26}{catalog.built_in(name).name}" for name in names), sep="\n")
