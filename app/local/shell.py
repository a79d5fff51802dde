"""`roclab analyze`."""

import shlex
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, Literal, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from ..data import ROLES
from ..engine import Engine, named_panels
from ..engine.answers import json_bytes
from ..engine.engine import answer_of
from ..i18n import LANGUAGES, _, speaking
from ..problems import InputError
from . import saving
from .fields import FIELDS, LIMITS, explained
from .printing import readable
from .running import run

REFUSED = 2
_NO_OPTION = {"file", *(role.list_field for role in ROLES)}  # FILE is the argument, and a shell has no arrays
QUIET_SECONDS, BAR_STEPS = 0.3, 100


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _spelling(name: str, value: str | Sequence[str] | None) -> str:
    if name == "file":
        return "FILE"
    if value is None or FIELDS[name].annotation is bool:
        return _flag(name)
    return " ".join(f"{_flag(name)} {shlex.quote(each)}" for each in ([value] if isinstance(value, str) else value))


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for part in get_args(annotation) for choice in _choices(part)]


def _option(name: str, field: FieldInfo) -> click.Option:
    """Its value stays text, so that the engine reads and refuses it exactly as it would a form's."""
    if field.annotation is bool:
        return click.Option([f"{_flag(name)}/--no-{_flag(name)[2:]}"], default=None, help=field.description)
    if bytes in get_args(field.annotation):
        return click.Option([_flag(name)], type=click.File("rb"), help=field.description)
    is_list, choices = get_origin(field.annotation) is tuple, _choices(field.annotation)
    default = ", ".join(map(str, field.default if is_list else [field.default] if field.default else []))
    notes = [
        f"One of: {', '.join(choices)}." if choices[1:] else "",
        "Repeat it for several." if is_list else "",
        f"[default: {default}]" if default else "",
    ]
    text = " ".join(filter(None, [field.description, *notes]))
    return click.Option([_flag(name)], multiple=is_list, metavar="VALUE", help=text)


class _ProgressBar(ExitStack):
    """Appears once the work has lasted a moment, and only at a terminal."""

    def __init__(self) -> None:
        super().__init__()
        self._due = time.monotonic() + QUIET_SECONDS
        self._bar: Any = None

    def show(self, share: float) -> None:
        if not sys.stderr.isatty() or time.monotonic() < self._due:
            return
        if self._bar is None:
            bar = click.progressbar(length=BAR_STEPS, label=_("Calculating"), file=sys.stderr, show_eta=False)
            self._bar = self.enter_context(bar)
        self._bar.update(int(share * BAR_STEPS) - self._bar.pos)


def _run(
    fields: dict[str, Any], files: dict[str, IO[bytes]], as_json: bool, saved: Sequence[Path], figure_width: str | None
) -> bytes | str:
    with _ProgressBar() as bar:
        analysis = run(Engine(LIMITS, progress=bar.show), fields | {name: file.read() for name, file in files.items()})
        panels = named_panels(analysis.options.panels)
        output = json_bytes(answer_of(analysis, panels)) if as_json else readable(analysis, panels)
        for path in saved:
            try:
                saving.save(path.name, path, analysis, saving.identities(*files.values()), figure_width)
            except OSError as error:
                raise click.FileError(str(path), error.strerror) from None
    return output


@click.command(
    params=[_option(name, field) for name, field in FIELDS.items() if name not in _NO_OPTION], no_args_is_help=True
)
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the HTTP API's answer.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="NAME",
    multiple=True,
    help="Write an export, such as report.html, paper.xlsx, out/points.csv or curve.svg. Repeat it for several.",
)
@click.option("--figure-width", metavar="VALUE", help="Of a saved figure: single (85 mm) or double (175 mm).")
def analyze(
    file: IO[bytes] | None, as_json: bool, save: Sequence[Path], figure_width: str | None, **given: Any
) -> None:
    """Analyse a table or workbook. With - for FILE, it reads standard input.

    \b
    roclab analyze scores.csv
    roclab analyze study.xlsx --label-column outcome --score-columns crp --save report.html
    """
    fields = {name: value for name, value in given.items() if value not in (None, ())}
    files = {name: each for name, each in {"file": file, "cohort_file": given["cohort_file"]}.items() if each}
    with speaking(given["lang"] if given["lang"] in LANGUAGES else "en"):
        try:
            click.echo(_run(fields, files, as_json, save, figure_width))
        except InputError as error:
            click.echo(explained(error, _spelling, " "), err=True)
            sys.exit(REFUSED)
