"""The real server under caps on memory, disk and time: bad input is refused in JSON, and it goes on serving."""

import http.client
import io
import json
import resource
import sys
import zipfile

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests import servers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
MEMORY, SECONDS = 3 << 30, 30


def post(server, fields, path="/api/v1/analysis"):
    parts = {name: FileStorage(io.BytesIO(v), "a") if isinstance(v, bytes) else v for name, v in fields.items()}
    boundary, body = encode_multipart(parts)
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=SECONDS)
    try:
        connection.request("POST", path, body, {"Content-Type": f'multipart/form-data; boundary="{boundary}"'})
        response = connection.getresponse()
        return response.status, json.loads(response.read()).get("error", {}).get("code")
    finally:
        connection.close()


def workbook_of_gigabytes():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
        with book.open("xl/worksheets/sheet1.xml", "w", force_zip64=True) as sheet:
            for _ in range(120):
                sheet.write(b" " * (1 << 24))
    return packed.getvalue()


@pytest.fixture(scope="module")
def capped():
    with servers.running() as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_AS, (MEMORY, MEMORY))
        yield server


HOSTILE = {
    "an oversized body": (lambda: {"file": b"0,1\n" * 80_000_000}, (413, "too_large")),
    "one enormous line": (lambda: {"file": b"1," * 45_000_000}, (413, "too_large")),
    "one enormous list": (lambda: {"labels": "1 " * 20_000_000, "scores": "1 " * 20_000_000}, (413, "too_large")),
    "one enormous word": (lambda: {"labels": "0 1", "scores": "1 " + "x" * 50_000_000}, (422, "not_a_number")),
    "a workbook of gigabytes": (lambda: {"file": workbook_of_gigabytes()}, (413, "too_large")),
    "thousands of classes": (
        lambda: {"table": "label,score\n" + "".join(f"c{row % 9000},{row}.5\n" for row in range(90_000))},
        (422, "too_many_classes"),
    ),
    "huge counts": (lambda: {"table": f"y,s,n\n0,1,{10**30}\n1,2,1\n", "count_column": "n"}, (413, "too_large")),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_it_is_refused(capped, name):
    fields, refusal = HOSTILE[name]
    assert post(capped, fields()) == refusal
    assert post(capped, {"example": "ten"}) == (200, None)


def test_a_full_disk_is_named_and_the_server_recovers():
    large, unlimited = {"file": b"y,s\n" + b"0,1\n1,2\n" * 500_000}, resource.RLIM_INFINITY
    with servers.running() as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (600_000, unlimited))
        assert post(server, large) == (507, "disk_full")
        long_answer = {"labels": "0 1 " * 15_000, "scores": " ".join(map(str, range(30_000)))}
        for name in ("points.csv", "report.xlsx"):
            assert post(server, long_answer, f"/api/v1/exports/{name}") == (507, "disk_full")
        assert post(server, {"example": "ten"}) == (200, None)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert post(server, large) == (200, None)
