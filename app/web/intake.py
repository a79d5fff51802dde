"""From an HTTP request to its fields, and to the Engine that answers it."""

from dataclasses import replace
from io import BytesIO
from typing import Any, cast

from flask import Response, current_app, request
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from ..data import Limits
from ..engine import Engine, Fields
from ..engine.answers import json_bytes
from ..engine.engine import HEAVY_BYTES
from ..i18n import later
from ..options.lengths import parse_json
from ..problems import InputError
from ..stats.resampling import unwatched
from .language import choose_language
from .runtime.slots import claim
from .settings import most_body_bytes, settings

# A caller with no threads puts the function that watches long work in the request's environment, under this key.
PROGRESS = "roclab.progress"
MOST_FIELDS = 20_000  # in a form. Each takes about 200 bytes of memory, however short it is


def api_engine() -> Engine:
    """Nothing outlives the request."""
    return Engine(settings(), None, claim().take, request.environ.get(PROGRESS, unwatched))


def page_engine() -> Engine:
    """The data and their results are kept for a while, for the page's next request."""
    return replace(api_engine(), cache=current_app.extensions["cache"], archive=current_app.extensions.get("archive"))


def json_response(value: Any, status: int = 200) -> Response:
    return Response(json_bytes(value), status, mimetype="application/json")


def flat(form: "MultiDict[str, Any]") -> Fields:
    return {name: values[0] if len(values) == 1 else values for name, values in form.lists()}


def json_object(text: str | bytes) -> Fields:
    """Empty for anything that is not one."""
    try:
        parsed = parse_json(text if isinstance(text, bytes) else text.encode(errors="replace"))
    except ValueError:
        return {}
    return parsed if isinstance(parsed, dict) else {}


def count_as_size(size: int, limits: Limits) -> None:
    """Treat the request as one that brought data of this many bytes: refuse it, or take a slot if it is heavy."""
    if size > most_body_bytes(limits):
        raise RequestEntityTooLarge
    if size > HEAVY_BYTES:
        claim().take()


def posted_fields() -> Fields:
    """The JSON object or form that was posted. Also settles the language."""
    count_as_size(request.content_length or 0, settings())
    if (is_encoded := _is_form()) and request.get_data().count(b"&") >= MOST_FIELDS:
        raise InputError("too_large", later("The form has more than the limit of %(limit)s fields.", limit=MOST_FIELDS))
    if is_encoded or request.mimetype == "multipart/form-data":
        fields = flat(request.form)
        for name, upload in request.files.items():
            if content := cast(BytesIO, upload.stream).getvalue():  # unlike `read`, this makes no copy
                # A large paste arrives as a file part.
                fields[name] = content if name in ("file", "cohort_file") else content.decode(errors="replace")
    else:
        fields = json_object(request.get_data(cache=False))
        if not fields:
            raise InputError("no_data", later("Send the fields as a JSON object or a multipart form."))
    choose_language(fields.get("lang"))
    return fields


def _is_form() -> bool:
    """`curl -d '{…}'` calls its JSON a form."""
    return request.mimetype == "application/x-www-form-urlencoded" and not request.get_data().startswith(b"{")
