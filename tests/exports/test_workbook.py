import io
import os
import sys
import tempfile
from concurrent.futures import CancelledError
from functools import partial
from itertools import count

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from app.exports import workbook
from app.exports.sections import findings
from tests.exports.helpers import book_of, rows_of
from tests.panels.helpers import analysed


def as_in_a_sheet(cell):
    try:
        return float(f"{float(cell):.16g}")
    except ValueError:
        return cell or None


def test_the_workbook_has_the_numbers_of_the_csv_to_16_digits(export):
    response = export("report.xlsx", example="pima")
    sheets = [list(sheet.values) for sheet in book_of(response)]
    for name in ("summary", "points", "cutoffs", "bootstrap.band", "compare", "calibration", "gains"):
        header, *rows = rows_of(export(f"{name}.csv", example="pima").data)
        candidates = [sheet[1:] for sheet in sheets if list(sheet[0]) == header]
        assert [tuple(map(as_in_a_sheet, row)) for row in rows] in candidates
    second_reader = CalamineWorkbook.from_filelike(io.BytesIO(response.data))
    assert second_reader.get_sheet_by_name("About", load_merged_cells=False).to_python()[1] == ["Cases", 332]
    assert second_reader.get_sheet_by_name("Summary", load_merged_cells=False).to_python()[1][1] == sheets[1][1][1]


def test_the_workbook_survives_infinities_and_control_characters(export):
    book = book_of(export("report.xlsx", labels="1 1 0 0", scores="inf 1 2 -inf", marker_names=["a\x01<b>/[:]"]))
    assert [row[0] for row in book["ROC table"].values][1:] == [None, "∞", 2, 1, "−∞"]
    assert ("Marker", "a\ufffd<b>/[:]") in list(book["About"].values)


@pytest.mark.parametrize(("sheet_rows", "fits"), [(12, True), (11, False)])
def test_a_table_too_long_for_a_sheet_says_so(export, monkeypatch, sheet_rows, fits):
    monkeypatch.setattr(workbook, "SHEET_ROWS", sheet_rows)
    rows = list(book_of(export("report.xlsx", example="ten"))["ROC table"].values)
    assert len(rows) == (12 if fits else 2)
    assert fits or rows[1][0] == "This table is too long for a sheet (rows: 11; limit: 10). Download it as CSV."


def test_the_largest_float_is_not_rounded_past_what_a_sheet_can_hold(export):
    book = book_of(export("report.xlsx", labels=[1, 1, 0, 0], scores=[sys.float_info.max, 1, 2, 0]))
    assert book["ROC table"]["A3"].value == "1.7976931348623157e+308"


@pytest.mark.parametrize("name", ["=1+1", "{=1+1}", "http://example.org", "12", "<r><t>a</t></r>", "<r>&</r>"])
def test_a_name_is_stored_as_the_text_that_it_is(export, name):
    about = book_of(export("report.xlsx", example="ten", replicates=100, marker_names=[name]))["About"]
    (cell,) = (value for item, value in about if item.value == "Marker")
    assert (cell.value, cell.data_type, cell.hyperlink) == (name, "s", None)


@pytest.fixture
def found(monkeypatch, tmp_path):
    """Findings with a table of several blocks, whose temporary files go in `tmp_path`."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(workbook, "BLOCK_CELLS", 200)
    return findings(analysed(np.arange(100.0).tolist()))


def test_progress_rises_to_the_end_as_rows_are_written(found):
    shares = []
    found.analysis.progress = shares.append
    workbook.workbook_chunks(found)
    assert len(shares) > len(list(found.tables)) + 1
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(("least", "spared"), [(0.5, 0), (1, 1), (1, 20)], ids=["rows", "zipping", "later"])
def test_cancelled_work_leaves_no_file(found, tmp_path, least, spared):
    reports = count()

    def cancel(share):
        if share >= least and next(reports) == spared:
            assert any(path.is_file() for path in tmp_path.rglob("*"))
            raise CancelledError

    found.analysis.progress = cancel
    with pytest.raises(CancelledError):
        workbook.workbook_chunks(found)
    assert list(tmp_path.iterdir()) == []


def test_a_disk_that_fills_during_the_zipping_raises_what_any_write_would(found, monkeypatch):
    monkeypatch.setattr(workbook, "TemporaryFile", partial(open, os.devnull, "rb"))
    with pytest.raises(OSError, match="write"):
        workbook.workbook_chunks(found)


@pytest.mark.parametrize("chunks_read", [0, 1])
def test_an_abandoned_download_leaves_no_file_and_none_open(found, tmp_path, chunks_read):
    chunks = workbook.workbook_chunks(found)
    assert [next(chunks)[:2] for _ in range(chunks_read)] == [b"PK"] * chunks_read
    del chunks  # a file left open would warn here, and warnings are errors
    assert list(tmp_path.iterdir()) == []
