"""`roclab.analyze`."""

import inspect
import os
import textwrap
from collections.abc import Sequence
from contextlib import nullcontext
from types import NoneType
from typing import Any

from ..data.formats.typed import name_of
from ..engine import DATA_FIELDS, Engine
from ..options.kinds import Name
from .fields import FIELDS, LIMITS
from .result import AnalysisError, Result, explaining
from .running import run
from .saving import identities

__all__ = ["AnalysisError", "Result", "analyze"]


def _plain(value: Any) -> Any:
    """An option as JSON would hold it, where Python users have numpy values, an Index or a range."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Sequence) and not isinstance(value, str) else value


def _option(name: str, value: Any) -> Any:
    """A class, group or column may be named by the very value that the user's frame has for it, of any type."""
    is_name = name in FIELDS and FIELDS[name].annotation in (str | None, Name | None)
    plain = _plain(value)
    is_json = type(plain) in (str, int, float, list, NoneType) and not isinstance(value, tuple)
    return name_of(value) if is_name and not is_json else plain


def _file_content(file: Any, sources: list[os.stat_result]) -> bytes:
    if isinstance(file, bytes):
        return file
    with open(file, "rb") if isinstance(file, str | os.PathLike) else nullcontext(file) as opened:  # noqa: PTH123
        sources += identities(opened)
        content = opened.read()
    return content.encode() if isinstance(content, str) else bytes(content)


def _table_field(given: Any) -> str | None:
    """A frame or a path can mean only one thing, whichever argument it is. Pasted text has more than one line."""
    is_path = isinstance(given, os.PathLike) or (isinstance(given, str) and given and "\n" not in given)
    return "table" if hasattr(given, "columns") else "file" if is_path else None


def _sorted_data(labels: Any, scores: Any, fields: dict[str, Any]) -> dict[str, Any]:
    """The fields, with each argument under the name that the engine knows it by."""
    given = {name: value for name, value in {"labels": labels, "scores": scores, **fields}.items() if value is not None}
    match [name for name in ("labels", "scores", "table", "file") if name in given]:
        case ["labels" | "table" | "file" as name] if field := _table_field(given[name]):
            given[field] = given.pop(name)
    return given


def analyze(labels: Any = None, scores: Any = None, **fields: Any) -> Result:
    """The ROC analysis of true labels and scores.

        analyze(y_true, y_score)                       # lists, arrays or Series; or both columns of predict_proba
        analyze(y_true, y_score, sample_weight=w)      # also clusters=ids, and times=days with horizon=365
        analyze(table=frame, label_column="outcome", score_columns=["a", "b"])
        analyze(file="results.xlsx")

    Returns a `Result`. Raises `AnalysisError`, a ValueError that names the keyword which answers it. The keywords:
    """
    plain = {name: value if name in DATA_FIELDS else _option(name, value) for name, value in fields.items()}
    given = _sorted_data(labels, scores, plain)
    sources: list[os.stat_result] = []
    for name in ("file", "cohort_file"):
        if name in given and not hasattr(given[name], "columns"):
            given[name] = _file_content(given[name], sources)
    with explaining(given.get("lang")):
        analysis = run(Engine(LIMITS), given, typed=True)
        analysis.curve  # noqa: B018 - unusable data are refused now, not at the first look at a result
    return Result(analysis, sources)


def _list_keywords() -> None:
    """So that `help`, and a notebook's completion, show the same fields as the API's description."""
    keywords = {name: field for name, field in FIELDS.items() if name not in ("labels", "scores")}
    signature = inspect.signature(analyze)
    listed = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=f.default) for name, f in keywords.items()
    ]
    vars(analyze)["__signature__"] = signature.replace(parameters=[*list(signature.parameters.values())[:2], *listed])
    described = "\n".join(f"{name}: {field.description}" for name, field in keywords.items())
    analyze.__doc__ = f"{inspect.cleandoc(analyze.__doc__ or '')}\n\n{textwrap.indent(described, '    ')}"


_list_keywords()
