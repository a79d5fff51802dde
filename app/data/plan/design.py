"""Refuses weights, counts, groups and the like for data that cannot have them, so that none is ignored."""

from ...i18n import later
from ...problems import InputError, Remedy
from ..dataset import Dataset
from ..errors import TableError, listing, shorten
from ..request import Reading
from ..roles import ROLES, ColumnRole
from ..source import Source


def _named(reading: Reading) -> dict[str, str]:
    """The columns that the request gives a role in the study's design, by their fields."""
    return {role.field: name for role in ROLES if role.is_design and (name := getattr(reading, role.field))}


def _refusal(named: dict[str, str], *others: Remedy) -> TableError:
    names = listing(map(shorten, named.values()))
    message = later(
        "“%(names)s” cannot be used here. Weights, clusters and follow-up times need a table with one row for each "
        "case, and no counts.",
        names=names,
    )
    without = Remedy(later("Stop using “%(name)s”", name=names), dict.fromkeys(named, ""))
    return TableError("invalid_option", message, next(iter(named)), remedies=[without, *others])


def check_design_fits(reading: Reading) -> None:
    if not (named := _named(reading)):
        return
    if reading.layout != "cases":
        raise _refusal(named, Remedy(later("Read as a row for each case"), {"layout": "cases", **named}))
    if name := reading.count_column:
        raise _refusal(named, Remedy(later("Stop using “%(name)s”", name=shorten(name)), {"count_column": ""}))


def design_lists(source: Source) -> dict[ColumnRole, object]:
    """The arrays that fill roles beside the labels and the scores."""
    given = {role: getattr(source, role.list_field) for role in ROLES if role.list_field}
    return {role: values for role, values in given.items() if values is not None}


def check_roles_are_read(dataset: Dataset, source: Source, reading: Reading) -> None:
    """Lists and 2×2 tables have no column to name, and only two lists have arrays beside them."""
    if not dataset.columns and (named := _named(reading)):
        raise _refusal(named)
    for field in () if dataset.columns else (*(role.field for role in ROLES), "predicted_column"):
        if name := getattr(reading, field):
            message = later("“%(name)s” cannot be used here: only a table has columns to name.", name=shorten(name))
            without = Remedy(later("Stop using “%(name)s”", name=shorten(name)), {field: ""})
            raise TableError("invalid_option", message, field, remedies=[without])
    for role in design_lists(source):
        if dataset.columns or role.key not in dataset.roles:
            message = later(
                "“%(field)s” goes with “labels” and “scores”. In a table, name the column with “%(other)s”.",
                field=role.list_field,
                other=role.field,
            )
            raise InputError("invalid_option", message, role.list_field)
