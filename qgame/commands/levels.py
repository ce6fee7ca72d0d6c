"""`attempt`, `check`, `make` and `list`."""

import os
from argparse import Namespace
from dataclasses import asdict, replace
from pathlib import Path

from qgame.base.limits import InputError
from qgame.commands.common import about, flags_of, ignored, progress, scenario_of
from qgame.commands.terminal import plain, print_json, warn
from qgame.learning.scenario import Scenario
from qgame.storage import catalog
from qgame.text.settings import describe

COLUMNS = "Solution", "Seeds", "Start", "ε=0", "ε=1", "Window", "Fixed ε", "Act in"


def attempt(options: Namespace) -> None:
    from qgame.levels import fairness, judge
    from qgame.levels.breaches import breaches
    from qgame.text.levels import breach_words

    level, tried = catalog.load(options.file), scenario_of(options)
    with about(options.file):
        why = [breach_words(breach, level.rules) for breach in breaches(level, tried)]
        chose_epsilon = {"epsilon", "decay"} & set(flags_of(options))
        settings = tried.settings if chose_epsilon else fairness.starting(tried)
        with progress(options, "Judging") as work:
            verdict = judge.attempt(tried, settings, options.agents, options.seed, work)
    earned, warnings = 0 if why else verdict.stars, why + ignored(options, tried)
    failures = {
        "not_optimal": int((~verdict.optimal).sum()),
        "out_of_lives": int((~verdict.alive).sum()),
        "scored_too_little": int((~verdict.scored).sum()),
    }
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
    names = []
    for file in files or catalog.levels():
        found = catalog.files_in(Path(file)) if Path(file).is_dir() else [file]
        if not found:
            raise InputError(f"{file}: this folder has no level files")
        names += [str(name) for name in found]
    levels = [(name, catalog.load(name)) for name in names]
    for name, level in levels:
        with about(name):
            _ = level.rules
    return levels


def check(options: Namespace) -> int:
    from qgame.base.cancellable import Work
    from qgame.levels import fairness

    levels, work = _levels(options.files), Work(options.threads)
    width = max(len(name) for name, _ in levels) + 2
    if not options.json:
        print("Level".ljust(width) + "Knobs".ljust(19) + "".join(f"{c:>9}" for c in COLUMNS))
    reports = {}
    for name, level in levels:
        report = reports[name] = fairness.check(level, work)
        if not options.json:
            shares = (report.start, report.at_zero, report.at_one, report.window, report.best_fixed)
            cells = [f"{report.solution:.0%}", f"{report.seeds_won}/{fairness.OTHER_SEEDS}"]
            cells += ["-" if share is None else f"{share:.0%}" for share in shares]
            cells += ["-" if report.seconds is None else f"{report.seconds:.1f} s"]
            line = plain(name).ljust(width) + ",".join(level.rules.knobs).ljust(19)
            verdict = "UNFAIR: " + "; ".join(report.faults) if report.faults else "fair"
            print(line + "".join(f"{cell:>9}" for cell in cells), "", verdict, flush=True)

    whole = None if options.files else fairness.check_campaign([lv for _, lv in levels], work)
    fair = not any(report.faults for report in (*reports.values(), whole) if report)
    if options.json:
        by_level = {name: asdict(report) for name, report in reports.items()}
        print_json(
            {
                "fair": fair,
                "levels": by_level,
                "campaign": whole
                and asdict(whole) | {"best_setting": describe(*whole.best_setting)},
            }
        )
    elif whole:
        wins = f"{whole.best_wins} of {whole.epsilon_levels} ε levels"
        best = describe(*whole.best_setting)
        print(f"\nThe best single setting, {best}, earns three stars on {wins}.")
        for fault in whole.faults:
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
        rules = made.level.rules
        lives = f", {rules.lives} lives" * bool(rules.lives)
        solution = ", ".join(describe(key, value) for key, value in rules.solution)
        print(f"Saved {plain(str(out))}: {rules.episodes} episodes{lives}. A solution: {solution}.")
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
