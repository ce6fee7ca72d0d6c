"""Does skill pay in Endless? Four bots play the same fresh seeds to the end.

Usage: python benchmarks/endless_bots.py [--runs 100] [--seed N]
       [--json | --upgrades [--with CARD] | --cards | --skills]

The spread is the standard deviation over seeds, as a share of the mean.
"""

import argparse
import copy
import json
import secrets
from collections import defaultdict
from statistics import fmean, median, pstdev

from common import heading, row
from endless_players import BOTS, LAPSES, Bot, Planner

from qgame.endless.inputs import Act
from qgame.endless.run import Run
from qgame.endless.upgrades import Upgrade


def compare(bots: dict[str, type[Bot]], seeds: range, as_json: bool) -> None:
    medians = {}
    if not as_json:
        title = f"Endless, on seeds {seeds[0]} to {seeds[-1]}"
        figures = ("Median points", "Median seconds", "Shortest", "Longest", "Spread of points")
        heading(title, "Bot", *figures)
    for name, bot in bots.items():
        runs = (bot(Run(seed)).play() for seed in seeds)
        points, seconds = zip(*((run.points, run.seconds) for run in runs), strict=True)
        medians[name] = {"points": median(points), "seconds": median(seconds)}
        if not as_json:
            figures = (median(points), median(seconds), min(seconds), max(seconds))
            row(name, *(f"{n:,.0f}" for n in figures), f"{pstdev(points) / fmean(points):.0%}")
    if as_json:
        print(json.dumps(medians))


def outcomes_of_offers(seed: int, only: Upgrade | None) -> list[dict[Upgrade, int]]:
    """For each offer that the planner meets, the points that it ends with after each pick."""
    bot, offers = Planner(Run(seed)), []
    while not bot.run.over:
        if bot.run.offer and only in (None, *bot.run.offer):
            others = [n for n in range(len(bot.run.offer)) if n != bot.pick()]
            points = {bot.run.offer[n]: _points_after(bot, n) for n in others}
            offers.append((bot.run.offer[bot.pick()], points))
        bot.step()
        bot.run.advance()
    return [points | {picked: bot.run.points} for picked, points in offers]


def _points_after(bot: Planner, pick: int) -> int:
    twin = copy.deepcopy(bot)
    twin.choose_wave()
    twin.run.do(Act.PICK, pick)
    return twin.play().points


def compare_upgrades(seeds: range, only: Upgrade | None) -> None:
    wins, worth = defaultdict(list), defaultdict(list)
    for offer in (offer for seed in seeds for offer in outcomes_of_offers(seed, only)):
        best = [upgrade for upgrade in offer if offer[upgrade] == max(offer.values())]
        for upgrade, points in offer.items():
            wins[upgrade].append((upgrade in best) / len(best))
            worth[upgrade].append(points / fmean(offer.values()) - 1)
    title = f"Upgrades, on seeds {seeds[0]} to {seeds[-1]}"
    heading(title, "Upgrade", "Offered", "Best pick", "Points, against the offer's mean")
    for upgrade, won in sorted(wins.items()):
        row(upgrade, len(won), f"{fmean(won):.0%}", f"{fmean(worth[upgrade]):+.1%}")


def points_with_only(card: Upgrade | None, seed: int) -> int:
    """The planner takes this card after the first wave, and never another."""
    bot = Planner(run := Run(seed))
    while not run.over:
        if run.offer:
            bot.choose_wave()
            run.offer = (card,) if card and run.wave == 1 else ()
        bot.step()
        run.advance()
    return run.points


def compare_cards(seeds: range) -> None:
    heading(f"One card, on seeds {seeds[0]} to {seeds[-1]}", "Card", "Mean points", "Against none")
    means = {card: fmean(points_with_only(card, s) for s in seeds) for card in (None, *Upgrade)}
    for card, points in means.items():
        row(card or "none", f"{points:,.0f}", f"{points / means[None] - 1:+.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="the first")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--json", action="store_true")
    choice.add_argument(
        "--upgrades", action="store_true", help="play out every pick of every offer"
    )
    choice.add_argument("--cards", action="store_true", help="give the planner one card only")
    choice.add_argument("--skills", action="store_true", help="take each skill from the planner")
    parser.add_argument("--with", dest="only", type=Upgrade, help="only the offers with this card")
    options = parser.parse_args()
    if options.runs < 1 or options.seed < 0:
        parser.error("--runs must be at least 1, and --seed at least 0")
    seeds = range(options.seed, options.seed + options.runs)
    if options.upgrades:
        compare_upgrades(seeds, options.only)
    elif options.cards:
        compare_cards(seeds)
    else:
        compare(LAPSES if options.skills else BOTS, seeds, options.json)
