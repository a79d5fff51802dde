"""Reads thresholds that were typed on a page, where the scores can tell what a word or a doubtful number means."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, TypeGuard

from ..analysis import MarkerView
from ..data import parse_number
from ..formats import exact
from ..i18n import decimal_mark, later
from ..options import split_numbers
from ..options.lengths import LONGEST_TEXT
from ..presentation.rules import grade_names
from ..problems import InputError, Remedy

THRESHOLD_FIELDS = ("threshold", "thresholds")
# This follows a number that has two readings. No field takes it, so nothing is calculated or saved from a guess.
IN_DOUBT = "?"

Reading = tuple[float, ...]


def _is_readable(given: object) -> TypeGuard[str]:
    """A longer text is left as it is, for its field to refuse."""
    return isinstance(given, str) and len(given) <= LONGEST_TEXT


def with_grade_scores(text: str, grades: Mapping[int, str]) -> str:
    """The text with each grade's name replaced by its score. Case matters only where it tells two grades apart."""
    scores = {name: score for score, name in grades.items()}
    if not scores or not _is_readable(text):
        return text
    folded = {name.casefold(): score for name, score in scores.items()}
    names = "|".join(map(re.escape, sorted(scores, key=len, reverse=True)))

    def score(found: re.Match[str]) -> str:
        known = scores.get(found[0]) or folded.get(found[0].casefold())
        return f" {known} " if known else found[0]

    scored = re.sub(rf"(?<![^\s;,，])(?:{names})(?![^\s;,，])", score, text, flags=re.IGNORECASE)
    return text if scored == text else " ".join(split_numbers(scored))


def _readings(word: str, may_be_list: bool) -> list[Reading]:
    """What the word could mean. The language's own decimal mark is never taken to group thousands."""
    found: list[Reading] = []
    with suppress(ValueError):
        found.append((parse_number(word, "comma"),))
    if re.fullmatch(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}", word) and decimal_mark() not in word:
        found.append((parse_number(re.sub("[.,]", "", word)),))
    if may_be_list and re.fullmatch(r"-?\d+,(0|[1-9]\d*)", word):
        found.append(tuple(map(float, word.split(","))))
    return list(dict.fromkeys(found))


def _written(reading: Reading) -> str:
    return " ".join(map(exact, reading))


def _settled_word(word: str, may_be_list: bool, marker: MarkerView) -> str:
    readings, (low, high) = _readings(word, may_be_list), marker.curve.score_range
    if len(readings) < 2:
        return word
    among_scores = [reading for reading in readings if low <= min(reading) and max(reading) <= high]
    return _written(among_scores[0]) if len(among_scores) == 1 else word + IN_DOUBT


def settled(options: Mapping[str, Any], typed: Collection[str], marker: MarkerView) -> dict[str, str]:
    """The threshold fields that must be rewritten to mean, anywhere, what they mean beside these scores.

    Only numbers in the `typed` fields can be in doubt: links and buttons always write a decimal point.
    """
    changes = {}
    for name in THRESHOLD_FIELDS:
        if not _is_readable(given := options.get(name)):
            continue
        text = with_grade_scores(given, grade_names(marker.grades))
        if name in typed and text == given:
            is_list = name == "thresholds"
            words = re.split(r",?\s+|[;，]", text.strip()) if is_list else [text.strip()]
            meant = [_settled_word(word, is_list and len(words) == 1, marker) for word in words]
            text = " ".join(meant) if meant != words else text
        if text != given:
            changes[name] = text
    return changes


def question(name: str, given: object) -> InputError | None:
    """Ask about the first number in doubt in a threshold field, if it has one."""
    words = given.split() if name in THRESHOLD_FIELDS and _is_readable(given) else []
    for at, word in enumerate(words):
        typed = word.removesuffix(IN_DOUBT)
        readings = _readings(typed, name == "thresholds" and len(words) == 1)
        if typed != word and len(readings) > 1:
            answers = [
                Remedy(
                    exact(first)
                    if not rest
                    else later("%(first)s and %(second)s", first=exact(first), second=exact(*rest)),
                    {name: " ".join((*words[:at], _written((first, *rest)), *words[at + 1 :]))},
                )
                for first, *rest in readings
            ]
            message = later("“%(value)s” can be read in more than one way. Which do you mean?", value=typed)
            return InputError("ambiguous_threshold", message, name, remedies=answers)
    return None
