"""What `roclab.analyze` returns, and what it raises."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..analysis import Analysis
from ..analysis.description import Description, describe, notices
from ..engine.answers import Notice, plain_data
from ..engine.engine import answer_of, named_panels
from ..i18n import LANGUAGES, speaking
from ..panels import PANELS
from ..problems import InputError
from ..stats.summary import Summary
from . import saving
from .fields import explained
from .panel_types import PanelResults
from .printing import headline, pointers

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure


class AnalysisError(ValueError):
    """Input that cannot be used. Its attributes are those of the HTTP API's error."""

    code: str
    field: str | None
    line: int | None
    candidates: Sequence[str]


class UnsuitablePanelError(AnalysisError, AttributeError):
    """A panel that these data cannot give. As an AttributeError, it lets `hasattr` answer."""


def _keyword(name: str, value: str | Sequence[str] | None) -> str:
    return f"`{name}`" if value is None else f"{name}={value if isinstance(value, str) else list(value)!r}"


@contextmanager
def explaining(lang: object, kind: type[AnalysisError] = AnalysisError) -> Iterator[None]:
    """Speaks the user's language, and turns a refusal into an AnalysisError."""
    with speaking(lang if isinstance(lang, str) and lang in LANGUAGES else "en"):
        try:
            yield
        except InputError as error:
            refusal = kind(explained(error, _keyword, ", "))
            vars(refusal).update(code=error.code, field=error.field, line=error.line, candidates=error.candidates)
            raise refusal from None


class Result(PanelResults):
    """One analysis. Each panel is an attribute, such as `summary` or `compare`, computed when it is first used.

    `panels` names those that suit these data. The methods give a panel's figure, table or verdict, or save a file.
    """

    def __init__(self, analysis: Analysis, sources: Sequence[os.stat_result] = ()) -> None:
        self._analysis, self._sources = analysis, sources

    def __reduce__(self) -> tuple[Any, ...]:
        """The data and options are pickled, and panels are computed again."""
        return Result, (Analysis(self._analysis.dataset, self._analysis.options), self._sources)

    def _explaining(self) -> Any:
        return explaining(self._analysis.options.lang)

    def __getattr__(self, name: str) -> Any:
        if name in Summary.__dataclass_fields__ and name not in PANELS:
            raise AttributeError(f"There is no panel {name!r}. Use .summary.{name}.")
        if name not in PANELS:
            raise AttributeError(f"There is no panel {name!r}. The panels are: {', '.join(PANELS)}.", name=name)
        with explaining(self._analysis.options.lang, UnsuitablePanelError):
            return vars(self).setdefault(name, PANELS[name].result(self._analysis))

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.panels})

    @property
    def panels(self) -> list[str]:
        """The names of the panels that suit these data."""
        return [name for name, panel in PANELS.items() if panel.suits(self._analysis)]

    @property
    def data(self) -> Description:
        """What was analysed, and what was left out."""
        return describe(self._analysis)

    @property
    def notices(self) -> list[Notice]:
        """What you should know about these data, such as rows that were left out."""
        with self._explaining():
            return [Notice(notice.code, str(notice.message)) for notice in notices(self._analysis)]

    def verdict(self, panel: str) -> str:
        """What a panel's result means, in words; empty if it has none."""
        with self._explaining():
            return " ".join(named_panels([panel])[0].verdict(getattr(self, panel), self._analysis))

    def to_dict(self, *panels: str | Sequence[str]) -> dict[str, Any]:
        """The HTTP API's answer, with these panels or else those of the `panels` keyword."""
        names = [name for each in panels for name in ([each] if isinstance(each, str) else each)]
        with self._explaining():
            answer = answer_of(self._analysis, named_panels(names or self._analysis.options.panels))
            return dict(plain_data(answer))

    # The exports and their libraries load only when they are used: most calls want a few numbers, and quickly.

    def figure(self, name: str = "curve") -> "Figure":
        """A panel's first chart as a plotly Figure, or another by its name, as in "bootstrap.cutoff-spread"."""
        from ..engine.files import chart_at
        from .figure import plotly_figure

        with self._explaining():
            return plotly_figure(chart_at(name, self._analysis))

    def table(self, name: str = "summary") -> "DataFrame":
        """A panel's first table, unrounded, or another by its name, as in "bootstrap.band"."""
        from pandas import DataFrame

        from ..engine.files import table_at
        from ..exports.cells import flat_columns

        with self._explaining():
            columns = flat_columns(table_at(name, self._analysis))
        frame = DataFrame(dict(enumerate(column.values for column in columns)))
        return frame.set_axis([column.title for column in columns], axis="columns")

    def save(
        self, name: str | os.PathLike[str], to: str | os.PathLike[str] | None = None, figure_width: str | None = None
    ) -> Path:
        """Writes the export that the path names, such as "out/paper.html", "points.csv" or "curve.svg".

        `to` gives a table or figure another path. A figure's width is "single" or "double".
        """
        path = Path(to or name)
        with self._explaining():
            saving.save(Path(name).name, path, self._analysis, self._sources, figure_width)
        return path

    def _notes(self) -> list[str]:
        return [*pointers(self._analysis, ".{}".format), *(notice.message for notice in self.notices)]

    def __repr__(self) -> str:
        with self._explaining():
            return "\n  ".join([f"<Result: {headline(self._analysis)}>", *self._notes()])

    def _repr_html_(self) -> str:
        from ..engine.files import chart_at
        from ..engine.templating import render
        from ..exports.figure_file import figure_svg

        with self._explaining():
            figure = figure_svg(chart_at("curve", self._analysis))
            return render("notebook.html", result=self, analysis=self._analysis, figure=figure, notes=self._notes())
