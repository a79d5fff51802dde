"""Request fields, sorted into the data and the options."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, StrictInt, StrictStr

from ..data import Source
from ..data.examples import examples
from ..data.source import FORMS, given_forms
from ..i18n import later
from ..options import Options, invalid_option, validated

Fields = dict[str, Any]
JsonArray = Annotated[list[StrictInt | StrictFloat | StrictStr | StrictBool | None], Field(fail_fast=True)]
Count = int | float | str | None


class DataFields(BaseModel):
    """The request fields that carry the data."""

    model_config = ConfigDict(strict=True, extra="forbid")

    labels: str | JsonArray | None = Field(None, description="The true classes: pasted text, or an array.")
    scores: str | JsonArray | None = Field(None, description="A score for each label: pasted text, or an array.")
    table: str | None = Field(None, description="A table, as pasted text or, in Python, a DataFrame.")
    file: bytes | None = Field(None, description="A table or workbook: a multipart upload or, in Python, a path.")
    cohort_file: bytes | None = Field(None, description="A second file with the same columns, as the group 2.")
    positives: str | JsonArray | None = Field(None, description="The positive cases' scores: pasted text, or an array.")
    negatives: str | JsonArray | None = Field(None, description="The negative cases' scores: pasted text, or an array.")
    tp: Count = Field(None, description="A 2×2 table's true positives.")
    fp: Count = Field(None, description="A 2×2 table's false positives.")
    fn: Count = Field(None, description="A 2×2 table's false negatives.")
    tn: Count = Field(None, description="A 2×2 table's true negatives.")
    sample_weight: JsonArray | None = Field(None, description="Beside labels and scores: each case's sampling weight.")
    clusters: JsonArray | None = Field(None, description="Beside labels and scores: each case's patient or other unit.")
    times: JsonArray | None = Field(None, description="Beside labels and scores: each case's follow-up time.")
    example: str | None = Field(None, description="A built-in example; other fields override its own.")


DATA_FIELDS = tuple(name for name in DataFields.model_fields if name != "example")


@dataclass(frozen=True)
class Inputs:
    """One request's data and options. Where a cache holds the data, their `token` may stand in for the `source`."""

    source: Source | None
    options: Options
    token: str | None = None


def with_example(fields: Mapping[str, Any]) -> Fields:
    """`fields`, on top of those of the example that they name."""
    own = dict(fields)
    if not (name := own.pop("example", None)):
        return own
    if not isinstance(name, str) or name not in examples():
        raise invalid_option("example", later("The examples are: %(names)s.", names=", ".join(examples())))
    # The caller's own data take the place of the example's, in whichever form either has them.
    forms = given_forms(own)
    replaced = {field for form, names in FORMS.items() if forms and form not in forms for field in names}
    return {field: value for field, value in examples()[name].fields.items() if field not in replaced} | own


def split(fields: Mapping[str, Any], *, typed: bool = False) -> tuple[Source, Options]:
    """`typed` data come from Python code, so they may be arrays and data frames, which JSON's rules would refuse."""
    options = with_example(fields)
    data = {name: options.pop(name) for name in DATA_FIELDS if name in options}
    if not typed:
        checked = validated(DataFields, data)
        data = {name: getattr(checked, name) for name in data}
    return Source(**data), validated(Options, options)
