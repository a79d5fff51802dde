"""Columns that each hold one class's scores, such as prob_0 and prob_1, matched to those classes by their headings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from ..profile import Profile
from ..values.headings import Heading, Words, words_of
from ..values.labels import class_key, class_numbers, find_class, without_class_numbers
from ..values.scores import sum_to

ClassColumns = dict[int, Profile]  # by the index of the class, in column order

# Words that say no more than "positive" or "negative", so that prob_pos is the column of the class 1.
_POLES = (("1", "true", "yes", "pos", "positive"), ("0", "false", "no", "neg", "negative"))
_LONGEST_CLASS = 12  # words
_SUMMED_ROWS = 40


def sum_to_one(columns: Sequence[Profile]) -> bool:
    """Whether each row's values add up to 1, or each row's to 100, as the probabilities of all classes do."""
    rows = islice(zip(*(column.each_number() for column in columns), strict=True), _SUMMED_ROWS)
    sums = [sum(filter(None, row)) for row in rows if None not in row]
    return len(columns) > 1 and len(sums) > 1 and sum_to((1, 100), sums)


def named_as_classes(columns: Sequence[Profile], classes: Sequence[str]) -> ClassColumns:
    """The columns whose whole heading is a class."""
    codes = {class_key(name): code for code, name in enumerate(classes)}
    return {codes[key]: column for column in columns if (key := class_key(column.name)) in codes}


def _spellings(classes: Sequence[str]) -> dict[str, int]:
    """How a heading may write each class."""
    names = without_class_numbers(classes)
    spellings = {"".join(words_of(name)): code for code, name in enumerate(names)}
    if len(names) == 2:
        poles = [next((pole for pole in _POLES if class_key(name) in pole), None) for name in names]
        if all(poles) and poles[0] != poles[1]:
            spellings |= {word: code for code, pole in enumerate(poles) for word in pole or ()}
    return spellings


def _matches(words: Words, spellings: dict[str, int]) -> Iterator[tuple[tuple[Words, Words], int]]:
    """Each class that stands in the heading, with the words before and after it. The last and longest come first."""
    for stop in range(len(words), 0, -1):
        for start in range(max(0, stop - _LONGEST_CLASS), stop):
            if (code := spellings.get("".join(words[start:stop]))) is not None:
                yield (words[:start], words[stop:]), code


def _numbered_columns(columns: Sequence[Profile], classes: Sequence[str]) -> ClassColumns:
    """WEKA numbers its classes, and heads their probabilities, in that order, with the one word "distribution"."""
    first = next((column for column in columns if column.heading.words == ("distribution",)), None)
    if first is None or not (numbers := class_numbers(classes)):
        return {}
    places = {column.at - first.at + 1: column for column in columns if column is first or column.is_unnamed}
    return {numbers.index(place): column for place, column in places.items() if place in numbers}


def _are_class_columns(columns: Sequence[Profile], rest: Heading) -> bool:
    """A heading such as x1 may hold a class by chance, so the `rest` must name a score, or the set must sum to 1."""
    if rest.names_score or (rest.may_name_probability and all(column.is_in_unit_range for column in columns)):
        return True
    return len(columns) > 1 and (not rest.words or sum_to_one(columns))


def class_column_sets(columns: Sequence[Profile], classes: Sequence[str]) -> list[ClassColumns]:
    """Each set of columns that are headed alike but for the class. The fullest comes first, then the leftmost."""
    # A column with no heading is named by its place, as #2, which is no class.
    numeric = [column for column in columns if column.is_numeric]
    headed = [column for column in numeric if not column.name.startswith("#")]
    spellings = _spellings(classes)
    by_stem: dict[tuple[Words, Words], ClassColumns] = defaultdict(dict)
    for column in headed:
        for stem, code in _matches(column.heading.words, spellings):
            by_stem[stem].setdefault(code, column)
    sets = [whole for whole in (named_as_classes(numeric, classes), _numbered_columns(numeric, classes)) if whole]
    sets = [found for found in sets if len(found) > 1]
    taken = {column for found in sets for column in found.values()}
    for (before, after), found in sorted(by_stem.items(), key=lambda item: -len(item[1])):
        members = list(found.values())
        if len(set(members) - taken) == len(members) and _are_class_columns(members, Heading(before + after)):
            sets.append(found)
            taken.update(members)
    return sorted(sets, key=lambda found: (-len(found), min(column.at for column in found.values())))


def covers_classes(found: ClassColumns, label: Profile, classes: Sequence[str]) -> bool:
    """Whether every class has a column, but for a label that the sample shows only in rows with no score."""
    if len(found) == len(classes) or len(found) < 2:
        return len(found) > 1
    rows = list(zip(label.sample, *(column.each_number() for column in found.values()), strict=True))
    scored = {text for text, *scores in rows if any(score is not None for score in scores)}
    unscored = {find_class(classes, text) for text in set(label.values) - scored}
    return set(range(len(classes))) <= found.keys() | (unscored - {find_class(classes, text) for text in scored})
