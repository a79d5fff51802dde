"""Pasted text and files, read into a Dataset."""

from .dataset import MISSING, Categories, Column, Dataset, Marker
from .errors import TableError
from .number import parse_number
from .reader import read
from .request import Limits, Reading, Source
from .text import ENCODINGS

__all__ = [
    "ENCODINGS",
    "MISSING",
    "Categories",
    "Column",
    "Dataset",
    "Limits",
    "Marker",
    "Reading",
    "Source",
    "TableError",
    "parse_number",
    "read",
]
