"""The names of the charts of a run."""

from typing import NamedTuple

from qgame.learning.curves import Chart


class ChartWords(NamedTuple):
    label: str
    title: str


CHARTS = {
    Chart.RETURN: ChartWords("Return", "Return per episode"),
    Chart.STEPS: ChartWords("Steps", "Steps per episode"),
    Chart.CUMULATIVE: ChartWords("Cumulative", "Reward so far, by steps taken"),
}
