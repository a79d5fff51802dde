"""What a chart shows. Its text is plain and already translated; the renderers escape it."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..formats import percent, significant
from ..stats.arrays import Floats

# Each has a contrast of 3:1 on white and on the dark page. The page replaces INK with its own text colour.
INK, MUTED, ACCENT, POSITIVE, NEGATIVE = "#1c2430", "#7b8491", "#0d8a7b", "#d55e00", "#2f7fc1"
GRID = "rgba(123,132,145,0.2)"
_LINE_COLORS = (ACCENT, "#a85fc4", "#b07d00", "#d1497a", "#5c74e0", "#6b8e23", INK)

# The ROC curve of the marker in view, its best cut-off, and the current threshold.
Role = Literal["marker", "best_cutoff", "threshold"]
Dash = Literal["solid", "dash", "dot", "dashdot", "longdash"]
DASHES: dict[Dash, tuple[int, ...]] = {
    "solid": (),
    "dash": (7, 4),
    "dot": (2, 3),
    "dashdot": (8, 3, 2, 3),
    "longdash": (14, 4),
}


def translucent(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def distinct_line(index: int) -> tuple[str, Dash]:
    """A colour and a dash for one of many lines. Any 35 in a row are distinct, and neighbours differ in both."""
    return _LINE_COLORS[index % len(_LINE_COLORS)], list(DASHES)[index % len(DASHES)]


def round_step(rough: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `rough`."""
    exponent = math.floor(math.log10(rough))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{exponent}")) >= rough * (1 - 1e-9))


@dataclass(frozen=True)
class Axis:
    """An axis's title and range. With `percent`, its shares are labelled as percentages."""

    title: str
    low: float = 0.0
    high: float = 1.0
    percent: bool = False
    ticks: Mapping[float, str] | None = None  # named ticks, in place of round numbers

    @property
    def drawn_range(self) -> tuple[float, float]:
        """The range with a small margin, so that a line along the edge is not cut in half."""
        room = (self.high - self.low) * 0.025 or max(abs(self.high), 1) / 2
        return self.low - room, self.high + room

    def labelled_ticks(self, most: int = 6) -> Mapping[float, str]:
        if self.ticks is not None:
            return self.ticks
        low, high = self.drawn_range
        step = round_step((high - low) / most)
        values = [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
        return {value: percent(value) if self.percent else significant(value, 12) for value in values}


@dataclass(frozen=True)
class Written:
    """Values that become text only when they are read. A saved figure never reads those that hovering shows."""

    write: Callable[[Any], str]
    values: Iterable[Any]

    def __iter__(self) -> Iterator[str]:
        return map(self.write, self.values)


@dataclass(frozen=True)
class Series:
    """One set of marks. NaN makes a gap.

    `line` and `step` (across to the next x at the next y) may be `shaded` down to zero. `polygon` is a filled outline.
    `band` fills between `y` and `y_high`. `dots` may have whiskers from `y_low` to `y_high`. `bars` are `size` wide in
    the x axis's units; for the others `size` is in pixels.
    """

    kind: Literal["line", "step", "polygon", "band", "dots", "bars"]
    x: ArrayLike
    y: ArrayLike
    name: str = ""  # in the legend, if given
    color: str = ACCENT
    dash: Dash = "solid"
    size: float | None = None
    shaded: bool = False
    symbol: Literal["circle", "diamond-open", "square"] = "circle"
    y_low: ArrayLike | None = None
    y_high: ArrayLike | None = None
    hover: Mapping[str, Iterable[str]] = field(default_factory=dict)  # a label, and its text for each point
    click_values: Sequence[str] = ()  # for each point, what a click near it gives the chart's `click_field`
    follows: tuple[str, str] | None = None  # the marks that move this one dot with the threshold
    role: Role | None = None  # what it stands for, where a saved figure treats that specially
    saved_name: str = ""  # in a saved figure's legend, if that must say more than the page's

    @property
    def thickness(self) -> float:
        return self.size or (8 if self.kind == "dots" else 2)

    @property
    def band_outline(self) -> tuple[Floats, Floats]:
        """The x and y of a band's edge: out along `y`, and back along `y_high`."""
        x, y, y_high = (np.asarray(values, float) for values in (self.x, self.y, self.y_high))
        return np.concatenate((x, x[::-1])), np.concatenate((y, y_high[::-1]))


@dataclass(frozen=True)
class Chart:
    """Series on a pair of axes, with the words that describe them."""

    name: str  # in file names and element ids; unique in the product
    title: str
    description: str  # what it shows, in a sentence, for those who cannot see it
    x: Axis
    y: Axis
    series: Sequence[Series]
    shape: Literal["square", "wide", "strip"] = "wide"
    threshold: float | None = None  # where x is the score: a line that follows the threshold and can be dragged
    titled_by_user: bool = False  # saved, it has the user's `figure_title` or, as journals ask, no title
    click_field: str = "threshold"  # the request field that a click sets to the nearest point's `click_values`

    @property
    def is_clickable(self) -> bool:
        """Whether a click picks a point. On a chart with the threshold's line, it moves the line instead."""
        return self.threshold is None and any(series.click_values for series in self.series)

    @property
    def legend(self) -> list[Series]:
        return [series for series in self.series if series.name]

    @property
    def margins(self) -> tuple[int, int, int, int]:
        """The left, right, top and bottom margins in pixels. With these, a square chart has a square plot."""
        return (52 if self.y.title else 14), 10, 18 if self.shape == "square" else 10, 44

    @property
    def threshold_position(self) -> float | None:
        """Where the threshold's line is drawn. One beyond the axis stays at its edge, where it can be dragged."""
        low, high = self.x.drawn_range
        return None if self.threshold is None else min(max(self.threshold, low), high)
