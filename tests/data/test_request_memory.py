"""A whole request holds at most twelve times its size plus 5 MB. These shapes come nearest to that."""

import json

import pytest
from werkzeug.test import encode_multipart

from tests.memory import peak


def row(name, cells):
    return ",".join(map(str, [name, *cells])) + "\n"


def form(**fields):
    boundary, body = encode_multipart(fields)
    return body, f"multipart/form-data; boundary={boundary}"


def on_its_side():
    return form(table=row("y", [0, 1] * 49_000) + row("x", range(100_000, 198_000)))


def markers_on_their_side():
    markers = (row(name, range(10_000, 98_000)) for name in "abc")
    return form(table=row("y", [0, 1] * 44_000) + "".join(markers), score_columns=["a", "b", "c"])


def classes_on_their_side():
    rows = (row(name, [1, 2] * 49_000) for name in ("grade", "good", "bad", "odd", "other", "unclear"))
    return form(table="".join(rows), layout="classes", positive="bad")


def wide(cells):
    body = (row(at % 2, cells[at : at + 998]) for at in range(260))
    return form(table=row("y", (f"g{at}" for at in range(998))) + "".join(body), label_column="y", score_columns="g1")


def wide_with_numbers():
    return wide(range(10_000, 20_000))


def wide_with_digits():
    return wide([*range(10)] * 200)


def counts_of_many_classes():
    body = (row(grade, [1 + (grade + at) % 9 for at in range(100)]) for grade in range(2500))
    return form(table=row("grade", (f"c{at}" for at in range(100))) + "".join(body), layout="counts", positive="c1")


def a_column_for_each_of_six_classes():
    return form(table="a,b,c,d,e,f\n" + "1,2,1,2,1,2\n2,3,4,1,1,1\n" * 150_000, layout="classes", positive="b")


def array_of_texts():
    fields = {"labels": [0, 1] * 100_000, "scores": list(map(str, range(100_000, 300_000)))}
    return json.dumps(fields, separators=(",", ":")).encode(), "application/json"


def count_column():
    return form(table="y,x,n\n" + "0,1,1\n1,2,1\n0,2,1\n0,3,1\n" * 330_000, count_column="n")


def scores_in_turn():
    fields = {"labels": [0, 1] * 660_000, "scores": [0.1, 0.2] * 660_000}
    return json.dumps(fields, separators=(",", ":")).encode(), "application/json"


def classes_in_turn():
    return form(positives="0\n1\n" * 1_000_000, negatives="1\n2\n" * 1_000_000)


SHAPES = [on_its_side, markers_on_their_side, classes_on_their_side, wide_with_numbers, wide_with_digits]
SHAPES += [counts_of_many_classes, a_column_for_each_of_six_classes, array_of_texts, count_column]


@pytest.mark.parametrize("shape", [*SHAPES, scores_in_turn, classes_in_turn])
def test_a_request(client, shape):
    client.post("/api/v1/analysis", json={"table": "y,x\n" + "0,1\n1,2\n" * 300})  # loads the readers
    body, kind = shape()
    response, held = peak(client.post, "/api/v1/analysis", data=body, content_type=kind)
    assert response.status_code == 200
    assert held < 12 * len(body) + 5_000_000
