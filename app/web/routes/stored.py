"""A short link's pages: the calculator, its embed, its QR code, its deletion, and oEmbed."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, Response, current_app, g, render_template, request, url_for

from ...engine import DATA_FIELDS
from ...i18n import _, language
from ...problems import InputError
from ...sharing.packing import FormFields
from ..archive import token_of
from ..form import LARGEST_EDITABLE
from ..hosting import keep_private, public_address
from ..intake import json_response
from ..language import choose_language
from ..openapi import documented
from ..opening import Opened, opened
from ..reach import reach_notice
from ..settings import settings
from ..short_links import Refused, delete_link, no_such_link, stored_link
from . import embed
from .pages import calculator_page, page_fields

WIDTH, HEIGHT = 1000, 900

blueprint = Blueprint("stored", __name__)


@dataclass(frozen=True)
class OEmbed:
    title: str
    html: str
    width: int
    height: int
    provider_url: str
    provider_name: str = "ROC Lab"
    type: str = "rich"
    version: str = "1.0"


@blueprint.after_request
def _keep_from_search_engines(response: Response) -> Response:
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def _open(link_id: str, delete_key: str | None = None) -> Opened:
    """Open a short link, and answer in its language unless the address names another."""
    link = opened(stored_link(link_id, delete_key), settings().limits_for_stored)
    choose_language(request.args.get("lang") or link.fields.get("lang"))
    return link


def _title(link: Opened) -> str:
    return link.title or _("A shared ROC curve")


def _calculator(link_id: str, template: str) -> str:
    if request.method == "POST":  # the form was posted without JavaScript, and holds the visitor's own copy
        return calculator_page(page_fields(), template)
    link, cache = _open(link_id), current_app.extensions["cache"]
    # A link never changes, and a whole class asks for the same page.
    key = ("page", request.url, language())
    page: str | None = cache.get(key)
    if page is None:
        page = _link_page(link, link_id, template)
        if not g.get("is_passing_failure"):
            cache.put(key, page)
    return page


def _link_page(link: Opened, link_id: str, template: str) -> str:
    fields = link.fields | {k: v for k, v in page_fields().items() if k not in (*DATA_FIELDS, "example", "token")}
    stored: dict[str, Any] = {"title": _title(link), "url": public_address("stored.page", link_id=link_id)}
    stored |= {"qr_page": url_for("stored.qr_page", link_id=link_id), "data": None, "token": None}
    if any(len(fields.get(name, "")) > LARGEST_EDITABLE for name in DATA_FIELDS):
        # The page arrives with its results, and fetches the data afterwards.
        token = token_of(link_id, stored_link(link_id))
        stored |= {"data": url_for("stored.open_short", link_id=link_id), "token": token}
        fields = {name: value for name, value in fields.items() if name not in DATA_FIELDS} | {"token": token}
    return calculator_page(fields, template, stored=stored)


@blueprint.route("/s/<link_id>", methods=["GET", "POST"])
def page(link_id: str) -> str:
    return _calculator(link_id, "sharing/stored.html")


@blueprint.route("/embed/s/<link_id>", methods=["GET", "POST"])
def embedded(link_id: str) -> str:
    return _calculator(link_id, embed.TEMPLATE)


@blueprint.get("/api/v1/links/<link_id>")
@documented("The request fields behind a short link", None, FormFields)
def open_short(link_id: str) -> Response:
    return opened(stored_link(link_id), settings().limits_for_stored).response()


@blueprint.get("/s/<link_id>/qr")
def qr_page(link_id: str) -> str:
    title = _title(_open(link_id))
    url = public_address("stored.page", link_id=link_id)
    return render_template("sharing/qr.html", title=title, url=url, reach=reach_notice(url, has_server=True))


@blueprint.route("/s/<link_id>/delete/<key>", methods=["GET", "POST"])
def delete(link_id: str, key: str) -> str:
    """Ask on GET and delete on POST, because mail scanners and chat apps open every address that they see."""
    keep_private()
    with suppress(InputError):  # a link that this release cannot open can still be deleted
        _open(link_id, key)
    if request.method == "POST":
        delete_link(link_id, key)
        return render_template("sharing/delete.html", url=None)
    return render_template("sharing/delete.html", url=public_address("stored.page", link_id=link_id))


def _within(size: int, limit: str) -> int:
    asked = request.args.get(limit, size, type=int)
    return min(size, asked) if asked > 0 else size


@blueprint.get("/oembed")
@documented("oEmbed for the short link in the query field `url`", None, OEmbed)
def oembed() -> Response:
    """The address is only compared with this site's own, and never fetched."""
    if request.args.get("format", "json") != "json":
        raise Refused(501, "not_implemented", _("oEmbed is offered as JSON only."))
    try:
        asked = urlsplit(request.args.get("url", ""))
    except ValueError:
        raise no_such_link() from None
    link_id = asked.path.rpartition("/")[2]
    page_url, embed_url = (public_address(view, link_id=link_id) for view in ("stored.page", "stored.embedded"))
    if (asked.netloc, asked.path) not in (urlsplit(page_url)[1:3], urlsplit(embed_url)[1:3]):
        raise no_such_link()
    title, width, height = _title(_open(link_id)), _within(WIDTH, "maxwidth"), _within(HEIGHT, "maxheight")
    html = render_template(
        "sharing/iframe.html", url=embed_url, page_url=page_url, title=title, width=width, height=height
    )
    return json_response(OEmbed(title, html, width, height, public_address("pages.calculator")))
