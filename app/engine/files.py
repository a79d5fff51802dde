"""Every export, by its name: tables, figures, the workbook, the report and scripts."""

import base64
import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from markupsafe import Markup
from pydantic import BaseModel, Field

from ..analysis import Analysis
from ..analysis.description import describe
from ..charts import Chart
from ..exercises import refuse_if_exercise
from ..exports.clipboard import clipping
from ..exports.delimited import csv_chunks
from ..exports.figure_file import Width, figure_svg
from ..exports.figures import standalone
from ..exports.report import report_context
from ..exports.scripts import data_table, script_context
from ..exports.sections import Findings, Section, findings, renamed
from ..i18n import Message, later
from ..options import validated
from ..panels import PANELS
from ..presentation.table import Table
from ..problems import InputError
from .answers import json_bytes
from .engine import named_panels
from .templating import render

Part = TypeVar("Part", Table, Chart)
_PART_ENDINGS = (".csv", ".svg", ".clipboard")


class FigureFields(BaseModel):
    figure_width: Width = Field("single", description="A journal's single column (85 mm) or double (175 mm).")


@dataclass(frozen=True)
class File:
    """`chunks` may be written only as they are read. `policy` is the content security policy of a page."""

    name: str
    chunks: Iterable[bytes]
    policy: str | None = None


def _findings(analysis: Analysis) -> Findings:
    analysis.progress(0)  # every panel at once is long work
    return findings(analysis)


def _report(analysis: Analysis) -> File:
    """The policy is in the page too, since a saved file has no headers."""
    style = render("exports/report.css")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'"
    page = render("exports/report.html", style=style, policy=policy, **report_context(_findings(analysis)))
    return File("report.html", [page.encode()], policy)


def _workbook(analysis: Analysis) -> File:
    from ..exports.workbook import workbook_chunks  # the static site fetches its library only when it is needed

    return File("report.xlsx", workbook_chunks(_findings(analysis)))


def _script(analysis: Analysis, language: str) -> File:
    code = render(f"exports/script.{language}.jinja", **script_context(analysis, language))
    return File(f"script.{language}", [code.encode()])


WHOLE_FILES: dict[str, Callable[[Analysis], File]] = {
    "report.html": _report,
    "report.xlsx": _workbook,
    "script.R": lambda analysis: _script(analysis, "R"),
    "script.py": lambda analysis: _script(analysis, "py"),
    # The scripts read it, so it is the same in every language.
    "data.csv": lambda analysis: File("data.csv", csv_chunks(data_table(analysis))),
}


def _not_found(name: str) -> InputError:
    message = later(
        "There is no export “%(name)s”. The exports are %(files)s, and a panel’s table or figure, such as points.csv "
        "or curve.svg.",
        name=name[:60],
        files=", ".join(WHOLE_FILES),
    )
    return InputError("not_found", message)


def check_name(name: str) -> None:
    """Refuses what can be no export's name, before any work is done."""
    if name not in WHOLE_FILES and not (name.partition(".")[0] in PANELS and name.endswith(_PART_ENDINGS)):
        raise _not_found(name)


def _named(analysis: Analysis) -> Analysis:
    describe(analysis)  # what the page would refuse is refused here too, under the columns' own names
    return renamed(analysis)


def _section(address: str, analysis: Analysis) -> Section:
    (panel,) = named_panels([address.partition(".")[0]])
    return Section(panel, panel.result(analysis), analysis)


def _part(parts: Sequence[Part], address: str, none: Message) -> Part:
    panel, _, name = address.partition(".")
    if (found := next((part for part in parts if name in ("", part.name)), None)) is not None:
        return found
    names = ", ".join(f"{panel}.{part.name}" for part in parts)
    message = later("There is no “%(name)s”. Choose from: %(names)s.", name=address[:60], names=names)
    raise InputError("not_found", message if parts else none)


def table_at(address: str, analysis: Analysis) -> Table:
    """`address` is PANEL for its first table, or PANEL.PART."""
    section = _section(address, _named(analysis))
    return _part(section.tables, address, later("“%(name)s” has no table.", name=section.panel.name))


def chart_at(address: str, analysis: Analysis) -> Chart:
    """Labelled to stand alone. `address` is PANEL for its first chart, or PANEL.PART."""
    section = _section(address, _named(analysis))
    chart = _part(section.charts, address, later("“%(name)s” has no figure.", name=section.panel.name))
    return standalone(chart, section)


def part_file(
    name: str, chart: Callable[[], Chart], table: Callable[[], Table], figure_width: object, decimal_mark: str
) -> File:
    """The chart or the table, in the format that `name` ends in."""
    match name.rpartition(".")[2]:
        case "svg":
            drawn, width = chart(), validated(FigureFields, {"figure_width": figure_width}).figure_width
            return File(f"{drawn.name}.svg", [figure_svg(drawn, width).encode()])
        case "csv":
            listed = table()
            return File(f"{listed.name}.csv", csv_chunks(listed, decimal_mark))
        case "clipboard":
            return File(name, [json_bytes(clipping(table()))])
    raise _not_found(name)


def export(name: str, analysis: Analysis, figure_width: object = None, decimal_mark: str = ".") -> File:
    check_name(name)
    refuse_if_exercise(analysis.options)
    if name in WHOLE_FILES:
        return WHOLE_FILES[name](_named(analysis))
    address = name.rpartition(".")[0]
    return part_file(
        name, lambda: chart_at(address, analysis), lambda: table_at(address, analysis), figure_width, decimal_mark
    )


def figure_preview(analysis: Analysis) -> dict[str, Any]:
    """The ROC figure as it will be saved. A refusal leaves the fields in place, so that it can be put right."""
    try:
        return {"svg": Markup(figure_svg(chart_at("curve", analysis))), "error": None}
    except InputError as error:
        return {"svg": "", "error": error}
