"""Making links and opening them: the API, and the Share dialog's requests."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, render_template
from pydantic import BaseModel, Field

from ...data import Dataset
from ...engine import Engine, Fields
from ...engine.answers import Notice
from ...engine.area import points_area
from ...engine.engine import is_large
from ...engine.fields import Inputs
from ...exercises import exercise_of, remarks
from ...i18n import _, later
from ...options import Options, validated
from ...problems import InputError
from ...sharing.packing import FormFields, Shared, from_fragment, pack, to_fragment
from ...sharing.state import columns_in_use, shared, shared_points
from ..hosting import public_address
from ..intake import api_engine, json_response, page_engine, posted_fields
from ..openapi import AnalysisRequest, documented
from ..opening import opened
from ..reach import reach_notice
from ..runtime.slots import claim
from ..settings import settings

# Characters of a fragment: what mail and chat apps commonly let through, and what is left to a browser at all.
DEPENDABLE, LONGEST = 2_000, 200_000
LONGEST_IN_QR = 1_500  # about 150 squares a side, which a phone can still read off a screen

blueprint = Blueprint("links", __name__)
blueprint.add_app_template_global(public_address)


class _Kind(BaseModel):
    short: bool = Field(False, description="Store the data on the server, for a short link.")


class LinkRequest(AnalysisRequest, _Kind):
    """An analysis request. Only the columns in use go into the link."""


class OpenRequest(BaseModel):
    link: str = Field(max_length=10 * LONGEST, description="A link that holds its data, or its fragment.")


@dataclass(frozen=True)
class Link:
    url: str
    embed_url: str
    columns: list[str]
    notices: list[Notice]
    delete_url: str | None = None
    qr_url: str | None = None


def _wants_short(fields: Fields) -> bool:
    return validated(_Kind, {"short": fields.pop("short", None)}).short


def _is_exercise(content: Shared) -> bool:
    return bool(validated(Options, content.options).exercise)


def _shared(engine: Engine, inputs: Inputs) -> Shared:
    """What the link holds: the analysis or, for a table of curve points, the points."""
    try:
        analysis = engine.analysis(inputs)
        if analysis.options.exercise:
            exercise_of(analysis)  # refuses data that cannot be one
        return shared(analysis)
    except InputError as error:
        if error.code != "curve_points" or inputs.options.exercise or not (source := engine.source_of(inputs)):
            raise
    area = points_area(source, inputs.options.reading, engine.limits_of(inputs))
    return shared_points(area.fpr, area.tpr, inputs.options)


def _packed(content: Shared) -> bytes:
    if is_large(content.dataset):
        claim().take()
    packed = pack(content)
    opened(packed, settings())  # no link is handed out that would not open
    return packed


def _long_link(packed: bytes, content: Shared) -> Link:
    fragment, notices = to_fragment(packed), []
    if len(fragment) > LONGEST:
        raise InputError("too_large", later("These data are too large for a link that holds them itself."))
    if len(fragment) > DEPENDABLE:
        message = _(
            "This link is very long. It works in a browser or a web page, but mail and chat apps may cut it short."
        )
        notices.append(Notice("long_link", message))
    # `link` lets the page notice a fragment that was lost whole, and `lang` gives its first paint the right language.
    query = f"?link&lang={lang}" if (lang := content.options.get("lang")) else "?link"
    pages = ("exercise.page", "exercise.embedded") if _is_exercise(content) else ("pages.calculator", "embed.page")
    url, embed_url = (f"{public_address(page)}{query}#{fragment}" for page in pages)
    return Link(url, embed_url, columns_in_use(content.dataset), notices)


def _short_link(packed: bytes, content: Shared) -> Link:
    from ..short_links import store_link  # the static site has no store

    link = store_link(packed)
    return Link(
        public_address("stored.page", link_id=link.id),
        public_address("stored.embedded", link_id=link.id),
        columns_in_use(content.dataset),
        [],
        public_address("stored.delete", link_id=link.id, key=link.delete_key),
        public_address("stored.qr_page", link_id=link.id),
    )


@blueprint.post("/api/v1/links")
@documented("Make a link to an analysis", LinkRequest, Link)
def make() -> Response:
    fields = posted_fields()
    make_link = _short_link if _wants_short(fields) else _long_link
    engine = api_engine()
    content = _shared(engine, engine.inputs(fields))
    return json_response(make_link(_packed(content), content))


@blueprint.post("/api/v1/links/open")
@documented("The request fields in a link", OpenRequest, FormFields)
def open_long() -> Response:
    return opened(from_fragment(validated(OpenRequest, posted_fields()).link), settings()).response()


@blueprint.app_template_global()
def qr_code(address: str) -> str:
    """Draw a QR code, as a data address for an image. It is black on white in every theme, as cameras need."""
    import segno  # the static site fetches it only when it is needed

    return segno.make(address, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)


def _contents(data: Dataset) -> str:
    if names := columns_in_use(data):
        return _("Only these columns go in, with your settings: %(names)s.", names=", ".join(names))
    return _("Your labels and scores go in, with your settings.")


@blueprint.post("/share")
def dialog() -> Response:
    """Takes a page's `token`. Where one kind of link cannot be had, it says why and still offers the other."""
    fields = posted_fields()
    is_short, with_qr = _wants_short(fields), fields.pop("qr", None)
    engine = page_engine()
    inputs = engine.inputs(fields)
    content = _shared(engine, inputs)
    packed = _packed(content)
    if is_short:
        link = _short_link(packed, content)
        html = render_template("sharing/made.html", link=link)
        return json_response({"embed_url": link.embed_url, "html": html})
    answer: dict[str, Any] = {"contents": _contents(content.dataset)}
    answer["reach"] = reach_notice(public_address("pages.calculator"), settings().has_server)
    if _is_exercise(content):
        answer["remarks"] = list(remarks(engine.analysis(inputs)))
    try:
        link = _long_link(packed, content)
        answer |= {"url": link.url, "embed_url": link.embed_url, "warning": "".join(n.message for n in link.notices)}
        answer["fits_qr"] = len(link.url) <= LONGEST_IN_QR
        if with_qr and answer["fits_qr"]:
            answer["qr"] = qr_code(link.url)
    except InputError as error:
        answer["warning"] = error.message
    if settings().has_server:
        from ..short_links import why_not_stored

        answer |= {"no_short": reason} if (reason := why_not_stored(packed)) else {}
    return json_response(answer)
