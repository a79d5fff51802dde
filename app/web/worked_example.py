"""The figures of the example that the page works through."""

from dataclasses import dataclass
from functools import cache

from ..analysis import Analysis
from ..data import Source, read
from ..data.examples import FIRST, examples
from ..options import Options
from ..stats import Summary


@dataclass(frozen=True)
class WorkedExample:
    """Each class's scores, falling."""

    positives: list[float]
    negatives: list[float]
    summary: Summary


@cache
def worked_example() -> WorkedExample:
    analysis = Analysis(read(Source(**examples()[FIRST].fields)), Options())
    curve = analysis.curve
    return WorkedExample(curve.positives.scores[::-1].tolist(), curve.negatives.scores[::-1].tolist(), analysis.summary)
