"""An analysis as plain text, for a terminal."""

import textwrap
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from ..analysis import Analysis
from ..analysis.description import notices
from ..formats import interval, number, percent
from ..i18n import _
from ..panels import Panel
from ..presentation.rules import auc_title, marker_name, sample_text
from ..presentation.table import Table
from .fields import inert

MOST_ROWS, LINE_LENGTH = 30, 100


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _wrapped(text: object) -> list[str]:
    return textwrap.wrap(inert(str(text)), LINE_LENGTH, break_on_hyphens=False)


def headline(analysis: Analysis) -> str:
    summary, marker = analysis.summary, analysis.marker
    values = {"level": percent(analysis.options.confidence, 4), "interval": interval(summary.ci)}
    parts = (
        f"{auc_title(analysis)} {number(summary.auc)}",
        _("%(level)s CI %(interval)s", **values),
        marker_name(marker),
        sample_text(analysis),
        _("higher is positive") if marker.direction == "higher" else _("lower is positive"),
    )
    return inert(" · ".join(parts))


def pointers(analysis: Analysis, spell: Callable[[str], str], shown: Collection[str] = ()) -> list[str]:
    """The panels that have what the headline leaves out: other classes, markers or groups. Those `shown` need none."""
    dataset, found = analysis.dataset, {}
    values = {"name": marker_name(analysis.marker), "count": len(analysis.markers)}
    if dataset.multiclass:
        found["multiclass"] = _(
            "This is “%(name)s” against the rest. Classes: %(count)s. For each, and their mean: %(panel)s",
            **values,
            panel=spell("multiclass"),
        )
    elif analysis.markers[1:]:
        found["markers"] = _(
            "This is for “%(name)s” alone. Markers: %(count)s. For all of them: %(panel)s",
            **values,
            panel=spell("markers"),
        )
    if dataset.groups:
        panel = "validation" if analysis.scope.training else "groups"
        found[panel] = _("For each group: %(panel)s", panel=spell(panel))
    return [text for panel, text in found.items() if panel not in shown]


def _table_lines(table: Table, export_name: str) -> Iterator[str]:
    rows = range(min(len(table), MOST_ROWS))
    columns = []
    for column in table.columns:
        cells = [inert(text) for text in (column.title, *map(column.shown, rows))]
        gaps = [" " * (max(map(_width, cells)) - _width(cell)) for cell in cells]
        to_left = column.is_text or column.texts is not None
        columns.append([cell + gap if to_left else gap + cell for cell, gap in zip(cells, gaps, strict=True)])
    yield inert(table.title)
    yield from ("  " + "  ".join(row).rstrip() for row in zip(*columns, strict=True))
    if len(table) > MOST_ROWS:
        yield "  " + _("Rows: %(rows)s. For all of them: --save %(name)s", rows=len(table), name=export_name)


def _panel_blocks(panel: Panel[Any], analysis: Analysis) -> list[list[str]]:
    result = panel.result(analysis)
    blocks = [_wrapped(" ".join(panel.verdict(result, analysis)))]
    for at, table in enumerate(panel.tables(result, analysis)):
        export_name = f"{panel.name}.{table.name}.csv" if at else f"{panel.name}.csv"
        blocks += [list(_table_lines(table, export_name))] if len(table) else []
    return blocks if any(blocks) else [[_("“%(title)s” has no table. For its numbers, add --json.", title=panel.title)]]


def readable(analysis: Analysis, panels: Sequence[Panel[Any]]) -> str:
    """The headline and the notices, then each panel's verdict and tables."""
    others = pointers(analysis, "--panels {}".format, [panel.name for panel in panels])
    notes = [*others, *(notice.message for notice in notices(analysis))]
    blocks = [[headline(analysis)], [line for note in notes for line in _wrapped(note)]]
    blocks += [block for panel in panels for block in _panel_blocks(panel, analysis)]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines)
