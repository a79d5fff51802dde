"""Downloads: tables, figures, the workbook, the report and scripts."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile

from flask import Blueprint, Response, g, request
from werkzeug.wsgi import wrap_file

from ...engine import Engine, Fields
from ...engine.engine import is_large
from ...engine.files import FigureFields, File, check_name, export
from ...i18n import decimal_mark
from ..errors import DiskFull
from ..form import form_fields
from ..intake import api_engine, page_engine, posted_fields
from ..openapi import AnalysisRequest, documented
from ..runtime.slots import claim

MEDIA_TYPES = {
    "csv": "text/csv",
    "svg": "image/svg+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html",
    "R": "text/plain",
    "py": "text/plain",
}

blueprint = Blueprint("exports", __name__)


class ExportRequest(AnalysisRequest, FigureFields):
    """An analysis request. The name is PANEL.csv, PANEL.svg, PANEL.PART.csv, PANEL.PART.svg or a whole file's."""


def download(file: File, body: Iterable[bytes] | None = None) -> Response:
    """With no `body`, the whole file is written in memory."""
    content, kind = b"".join(file.chunks) if body is None else body, file.name.rpartition(".")[2]
    if kind == "clipboard":
        return Response(content, mimetype="application/json")
    response = Response(content, mimetype=MEDIA_TYPES[kind])
    response.headers["Content-Disposition"] = f'attachment; filename="{file.name}"'
    if file.policy:
        response.headers["Content-Security-Policy"] = file.policy
    return response


def _through_disk(file: File) -> Response:
    """Write a long file to disk, from where it is sent at the client's pace with no slot, thread or data held."""
    with ExitStack() as on_failure:
        written = on_failure.enter_context(TemporaryFile())
        for chunk in file.chunks:
            claim().take()
            written.write(chunk)
        size = written.tell()
        written.seek(0)
        on_failure.pop_all()
    response = download(file, wrap_file(request.environ, written))
    response.content_length, response.direct_passthrough = size, True
    return response


def _export(name: str, fields: Fields, engine: Engine, mark: str) -> Response:
    check_name(name)
    width = fields.pop("figure_width", None) or request.args.get("figure_width")
    analysis = engine.analysis(engine.inputs(fields))
    try:
        file = export(name, analysis, width, mark)
        is_long = isinstance(file.chunks, Iterator) and is_large(analysis.dataset)
        return _through_disk(file) if is_long else download(file)
    except OSError:
        raise DiskFull from None


@blueprint.post("/api/v1/exports/<name>")
@documented(
    "Export a table, a figure, the report or a script", ExportRequest, tuple(dict.fromkeys(MEDIA_TYPES.values()))
)
def for_api(name: str) -> Response:
    fields = posted_fields()
    # A program's Accept-Language must not change the numbers that it parses.
    return _export(name, fields, api_engine(), decimal_mark() if g.language_was_asked else ".")


@blueprint.post("/exports/<name>")
def for_page(name: str) -> Response:
    """Takes the fields that the page's JavaScript has gathered or, without it, the calculator's form."""
    fields = posted_fields()
    return _export(name, form_fields() if "kept" in fields else fields, page_engine(), decimal_mark())
