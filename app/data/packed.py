"""Many short texts in little memory. A Python object for each would take ten times their bytes."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise, starmap
from operator import countOf, eq
from typing import overload

MANY_TEXTS = 5000
# A row with more cells is packed, and so are the samples of its table's columns. With fewer, that would spare little.
MANY_COLUMNS = 100


class PackedTexts(Sequence[str]):
    """Texts that are kept end to end, as bytes."""

    __slots__ = ("_bounds", "_letters")

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._letters, self._bounds = bytearray(), array("I", [0])
        texts = iter(texts)
        while block := list(islice(texts, MANY_TEXTS)):
            if (joined := "".join(block)).isascii():  # each letter is a byte, so all can be encoded at once
                self._bounds.fromlist(list(accumulate(map(len, block), initial=self._bounds.pop())))
                self._letters += joined.encode()
            else:
                for text in block:
                    self.append(text)

    def append(self, text: str) -> None:
        self._letters += text.encode(errors="surrogatepass")
        self._bounds.append(len(self._letters))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __iter__(self) -> Iterator[str]:
        return self._decoded(starmap(slice, pairwise(self._bounds)))

    def _decoded(self, spans: Iterable[slice]) -> Iterator[str]:
        if self._letters.isascii():
            return map(self._letters.decode().__getitem__, spans)
        return (self._letters[span].decode(errors="surrogatepass") for span in spans)

    @overload
    def __getitem__(self, at: int) -> str: ...

    @overload
    def __getitem__(self, at: slice) -> Sequence[str]: ...

    def __getitem__(self, at: int | slice) -> str | Sequence[str]:
        if isinstance(at, slice):
            return held(self._decoded(map(slice, self._bounds[:-1][at], self._bounds[1:][at])))
        at = at + len(self) if at < 0 else at
        return self._letters[self._bounds[at] : self._bounds[at + 1]].decode(errors="surrogatepass")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and all(map(eq, self, other))

    def count(self, text: object) -> int:
        return countOf(self, text)


def held(*parts: Iterable[str]) -> Sequence[str]:
    """The texts of all the parts: in a list, or packed if there are very many."""
    texts = chain(*parts)
    first = list(islice(texts, MANY_TEXTS))
    return first if len(first) < MANY_TEXTS else PackedTexts(chain(first, texts))


def held_row(cells: Iterable[str], width: int) -> Sequence[str]:
    return list(cells) if width <= MANY_COLUMNS else PackedTexts(cells)
