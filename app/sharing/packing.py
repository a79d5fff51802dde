"""The link format. Links are in books and course pages, so a version is fixed: a change needs a new one beside it.

A link holds the data as they were understood, and no text for a reader to guess at. docs/sharing.md has the format.
"""

import base64
import re
import zlib
from dataclasses import dataclass
from typing import Annotated, Literal
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from ..data import MISSING, ROLES, Categories, ColumnRole, Dataset, Limits, Marker, RoleColumn
from ..data.cells import CellColumn, cell_text
from ..data.dataset import RoleValues
from ..data.lines import FromOne
from ..data.request import MOST_CASES
from ..data.roles import roles_in_use
from ..data.values.scores import NumberStyle
from ..i18n import later
from ..options.lengths import MOST_GRADES, parse_json
from ..problems import InputError

VERSION = 2  # adds `defaults` and `own_class` to version 1
# Lowering either would break links that exist.
MOST_UNPACKED_BYTES, MOST_VALUES = 10_000_000, 1_000_000
_MOST_MARKERS, _MOST_KEYS = 1000, 200
_WIDEST_LIMITS = Limits(max_total_count=MOST_CASES)

Entry = Literal["lists", "cases", "classes", "counts", "class_lists", "cells", "points"]
FormFields = dict[str, str | list[str]]
Names = Annotated[tuple[str, ...], Field(max_length=MOST_GRADES, strict=False, fail_fast=True)]
_PackedFields = dict[str, str | Annotated[list[str], Field(fail_fast=True)]]


@dataclass(frozen=True)
class Shared:
    """`entry` is how the data were given, and `options` are form fields, other than those of a `Reading`.

    `defaults` are the values that the other options had when the link was made. Version 1 has none.
    """

    dataset: Dataset
    entry: Entry
    options: FormFields
    defaults: FormFields | None = None


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _PackedColumn(_Part):
    """`values` are numbers between spaces. Where there are `words`, 1 is the first of them and nan is missing."""

    name: str | None = None
    words: Names | None = None
    values: str


class _PackedMarker(_PackedColumn):
    own_class: str | None = None


class _Document(_Part):
    """The columns of optional roles follow these fields, each under its role's key."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, _PackedColumn | None] = Field(init=False)

    options: _PackedFields
    defaults: _PackedFields | None = None
    entry: Entry
    positive: int = Field(ge=0)
    multiclass: bool = False
    labels: _PackedColumn
    markers: list[_PackedMarker] = Field(min_length=1, max_length=_MOST_MARKERS, fail_fast=True)


def cut_short() -> InputError:
    message = later("This link was cut short, perhaps by a mail or chat app. Copy all of it, or ask for a short link.")
    return InputError("link_cut_short", message, "link")


def damaged() -> InputError:
    return InputError(
        "link_damaged", later("This link is damaged, so its data cannot be read. Ask for it again."), "link"
    )


def too_new() -> InputError:
    return InputError("link_too_new", later("This link needs a newer version of ROC Lab than this site has."), "link")


def too_large() -> InputError:
    return InputError("too_large", later("These data are too large for a link of any kind. Share the file instead."))


def _column(name: str | None, values: RoleValues, words: Names | None = None) -> _PackedColumn:
    if isinstance(values, Categories):
        words = values.names
        values = np.where(values.codes == MISSING, np.nan, values.codes + 1.0)
    return _PackedColumn(name=name, words=words, values=" ".join(map(cell_text, values.tolist())))


def pack(shared: Shared) -> bytes:
    """The link's bytes: the version as one byte, then a zlib stream of JSON."""
    data = shared.dataset
    if len(data.lines) * (1 + len(data.markers) + len(data.roles)) > MOST_VALUES:
        raise too_large()
    document = _Document(
        options=shared.options,
        defaults=shared.defaults,
        entry=shared.entry,
        positive=data.positive,
        multiclass=data.multiclass,
        labels=_column(data.label_column, data.labels),
        markers=[
            _PackedMarker(**dict(_column(marker.name, marker.scores, marker.grades)), own_class=marker.own_class)
            for marker in data.markers
        ],
        **{role.key: _column(column.name, column.values) for role, column in roles_in_use(data)},
    )
    text = document.model_dump_json(exclude_defaults=True).encode()
    if len(text) > MOST_UNPACKED_BYTES:
        raise too_large()
    return bytes([VERSION]) + zlib.compress(text)


def inflate(packed: bytes) -> bytes:
    """The first step of unpacking, which tells how much work the second is."""
    if not 1 <= packed[0] <= VERSION:
        raise too_new()
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(packed[1:], MOST_UNPACKED_BYTES + 1)
    except zlib.error:
        raise damaged() from None
    if len(text) > MOST_UNPACKED_BYTES:
        raise too_large()
    if not stream.eof:
        raise cut_short()
    return text


def _whole(values: NDArray[np.float64], most: int) -> NDArray[np.float64]:
    present = values[~np.isnan(values)]
    if ((present < 1) | (present > most) | (present != np.floor(present))).any():
        raise ValueError("out of range")
    return values


def _values(column: _PackedColumn) -> NDArray[np.float64]:
    pieces = re.finditer(r"(?s)(?:^| )(.{0,100000}[^ ]*+)", column.values)  # split whole, it would take far more memory
    values = np.concatenate([np.array(piece[1].split(" "), np.float64) for piece in pieces])
    return values if column.words is None else _whole(values, len(column.words))


def _categories(column: _PackedColumn) -> Categories:
    if not column.words:
        raise ValueError("no classes")
    return Categories(column.words, np.nan_to_num(_values(column) - 1, nan=MISSING).astype(np.int32))


def _role_values(role: ColumnRole, column: _PackedColumn) -> RoleValues:
    """Numbers are checked as a table's would be. The host's own limits apply later, when the link's text is read."""
    if role.holds_words:
        return _categories(column)
    values = _values(column)
    if role.zero_drops_row and not values.all():
        raise ValueError("a row that is no case")
    try:
        return role.read(CellColumn.of_numbers(values, FromOne(len(values)), "link"), NumberStyle(), _WIDEST_LIMITS)
    except InputError as error:
        raise too_large() if error.code == "too_large" else damaged() from None


def _marker(column: _PackedMarker, document: _Document) -> Marker:
    name, own_class = column.name or "score", None
    if document.multiclass:
        # In version 1, a marker was named as its class.
        classes = document.labels.words or ()
        own_class = classes[[word.casefold() for word in classes].index((column.own_class or name).casefold())]
    return Marker(name, _values(column), column.words, own_class)


def _dataset(document: _Document) -> Dataset:
    extra = document.model_extra or {}
    roles = {role: extra[role.key] for role in ROLES if extra.get(role.key)}
    lengths = [column.values.count(" ") + 1 for column in (document.labels, *document.markers, *roles.values())]
    if sum(lengths) > MOST_VALUES:
        raise too_large()
    is_known = extra.keys() <= {role.key for role in ROLES}
    if not is_known or len(set(lengths)) > 1 or document.positive >= len(document.labels.words or ()):
        raise ValueError("inconsistent")
    return Dataset(
        _categories(document.labels),
        document.positive,
        tuple(_marker(column, document) for column in document.markers),
        FromOne(lengths[0]),
        {role.key: RoleColumn(column.name, _role_values(role, column)) for role, column in roles.items()},
        document.multiclass,
        label_column=document.labels.name,
    )


def _check_keys(document: object) -> None:
    """Refuse an object of very many keys, for each of which pydantic would build an error."""
    parts = [document]
    if isinstance(document, dict):
        markers = document.get("markers")
        parts += [*document.values(), *(markers[:_MOST_MARKERS] if isinstance(markers, list) else ())]
    if any(isinstance(part, dict) and len(part) > _MOST_KEYS for part in parts):
        raise ValueError("too many keys")


def unpack(inflated: bytes) -> Shared:
    try:
        _check_keys(parsed := parse_json(inflated))
        document = _Document.model_validate(parsed)
        return Shared(_dataset(document), document.entry, document.options, document.defaults)
    except ValueError:
        raise damaged() from None


def opened_size(data: Dataset) -> int:
    """The bytes that a link's data take once open: as numbers or, if that is more, with each word in all its rows."""
    columns = [data.labels, *(column.values for column in data.roles.values())]
    worded = [(column.names, column.codes + 1) for column in columns if isinstance(column, Categories)]
    worded += [(m.grades, np.nan_to_num(m.scores).astype(np.intp)) for m in data.markers if m.grades]
    written = sum(int(np.array([0, *(len(word.encode()) for word in words)])[at].sum()) for words, at in worded)
    return max(written, 8 * len(data.lines) * (len(columns) + len(data.markers)))


def to_fragment(packed: bytes) -> str:
    """The link's bytes as text. It ends in a letter, because apps that find links in text leave off a final - or _."""
    return f"v{packed[0]}.{base64.urlsafe_b64encode(packed[1:]).decode().rstrip('=')}.z"


def from_fragment(link: str) -> bytes:
    """The bytes in a fragment or a whole address, whatever line breaks it has picked up and whatever follows it."""
    text = "".join(unquote(link).split())
    match = re.search(r"(?:^|#)v(\d{1,9})\.([\w-]*)", text, re.ASCII)
    if not match:
        raise cut_short()
    if not 1 <= int(match[1]) <= VERSION:
        raise too_new()
    digits = match[2][:-1] if len(match[2]) % 4 == 1 else match[2]  # one digit alone is no byte
    return bytes([int(match[1])]) + base64.urlsafe_b64decode(digits + "==")
