"""The request fields as Python and the shell offer them, and how both say which field answers a refusal."""

import unicodedata
from collections.abc import Callable, Sequence

from ..data import Limits
from ..engine.fields import DataFields
from ..i18n import _, language
from ..options import Options
from ..problems import InputError

MOST_ANSWERS = 12
# The limits on size protect a shared server. Here the memory is the user's own.
LIMITS = Limits(
    max_bytes=2**40,
    max_rows=2**31 - 1,
    max_columns=100_000,
    max_markers=1000,
    max_workbook_bytes=2**40,
    max_workbook_cells=10**9,
)
_ONLY_FOR_PAGES = ("tab", "theme", "show", "editable")
_NAMES_ELSEWHERE = {  # in scikit-learn and pROC
    "y_true": "labels",
    "response": "labels",
    "y_score": "scores",
    "predictor": "scores",
    "pos_label": "positive",
    "weights": "sample_weight",
}
FIELDS = {
    name: field
    for name, field in (DataFields.model_fields | Options.model_fields).items()
    if name not in _ONLY_FOR_PAGES
}

# Writes a field as the interface takes it: with a value or, for None, by its name alone.
Spelling = Callable[[str, str | Sequence[str] | None], str]


def inert(text: str) -> str:
    """Without control characters, which a terminal would obey if a column's name held them."""
    return "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)


def _meant_by(unknown: str) -> str | None:
    from difflib import get_close_matches

    return _NAMES_ELSEWHERE.get(unknown) or next(iter(get_close_matches(unknown, FIELDS, 1, 0.75)), None)


def explained(error: InputError, spell: Spelling, between: str) -> str:
    """The refusal's message, then the settings that its buttons on the page would make."""
    answers = [
        between.join(spell(name, value) for name, value in remedy.fields.items() if value) for remedy in error.remedies
    ]
    lines = [str(error.message)]
    if answers := list(dict.fromkeys(filter(None, answers))):
        lines.append(_("To answer, give one of:") if answers[1:] else _("To answer, give:"))
        lines += [f"  {answer}" for answer in answers[:MOST_ANSWERS]]
    elif error.field in FIELDS:
        lines.append(_("This concerns %(field)s.", field=spell(error.field, None)))
        if error.code == "invalid_option" and error.field in Options.model_fields and language() == "en":
            lines[-1] += f" {FIELDS[error.field].description}"
    elif error.field and (meant := _meant_by(error.field)):
        lines.append(_("Did you mean %(field)s?", field=spell(meant, None)))
    return "\n".join(map(inert, lines))
