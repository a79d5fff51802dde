import pytest

from app.data.cells import CellColumn
from app.data.lines import FromOne
from app.data.values import ids


@pytest.mark.parametrize("hasher", [hash, lambda key: len(key or "")])
def test_ids_are_one_only_if_they_are_alike_whatever_their_hashes(monkeypatch, hasher):
    monkeypatch.setattr(ids, "hash", hasher, raising=False)
    cells = CellColumn.of(["a", "b", "007", "NA", "a ", 7, "cc", "b"], FromOne(8), "clusters")
    assert ids.number_ids(cells).tolist() == pytest.approx([1, 2, 3, float("nan"), 1, 3, 4, 2], nan_ok=True)
