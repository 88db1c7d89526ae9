"""Horizontal bar charts with intervals, laid out for the report template to draw as SVG."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

_MOST_STEPS = 5


class Bar(NamedTuple):
    """A `hollow` bar is a figure that is not comparable with the solid ones."""

    label: str
    value: float
    interval: tuple[float, float] | None = None
    hollow: bool = False


class Chart:
    """Bars from zero, on an axis with round ticks that reaches at least `top`."""

    def __init__(self, title: str, bars: Sequence[Bar], *, top: float = 1, digits: int = 2) -> None:
        self.title = title
        self.bars = bars
        self.digits = digits
        values = [0, top, *(value for bar in bars for value in (bar.value, *(bar.interval or ())))]
        low, high = min(values), max(values)
        unit = 10 ** floor(log10((high - low) / _MOST_STEPS))
        step = next(unit * size for size in (1, 2, 5, 10) if unit * size * _MOST_STEPS >= high - low)
        self.ticks: list[float] = [
            round(step * count, 6) for count in range(floor(low / step), ceil(high / step) + 1)
        ]

    def position(self, value: float) -> float:
        """How far along the axis `value` lies, in per cent."""
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)

    def figure(self, value: float) -> str:
        return f"{value:,.{self.digits}f}"

    @staticmethod
    def tick_label(tick: float) -> str:
        return f"{tick / 1000:,g}k" if abs(tick) >= 1000 else f"{tick:g}"
