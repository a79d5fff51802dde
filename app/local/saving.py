"""Writes an export to the user's own disk."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from ..analysis import Analysis
from ..i18n import decimal_mark, later
from ..problems import InputError

# Only one export has each of these endings, so a file of any name can stand for it.
_BY_ENDING = {".html": "report.html", ".xlsx": "report.xlsx", ".R": "script.R", ".py": "script.py"}


def identities(*files: IO[Any]) -> list[os.stat_result]:
    """What tells these open files from all others, under whatever path. Those that are in memory have none."""
    found = []
    for file in files:
        with suppress(OSError, AttributeError):
            found.append(os.fstat(file.fileno()))
    return found


def save(name: str, path: Path, analysis: Analysis, sources: Sequence[os.stat_result], figure_width: object) -> None:
    """Makes the folder if need be. `sources` identify the files that the data came from."""
    from ..engine.files import export  # the exports take a while to load

    if path.is_file() and any(os.path.samestat(path.stat(), source) for source in sources):
        message = later("The data were read from “%(path)s”. Save the export somewhere else.", path=str(path))
        raise InputError("invalid_option", message)
    ending = Path(name).suffix
    if path.suffix and path.suffix.casefold() != ending.casefold():
        message = later("“%(name)s” cannot be saved as a %(ending)s file.", name=name, ending=path.suffix)
        raise InputError("invalid_option", message)
    file = export(_BY_ENDING.get(ending, name), analysis, figure_width, decimal_mark())
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as saved:
        saved.writelines(file.chunks)
