import pytest


def test_the_api_answers_as_proc_does(client):
    answer = client.post("/api/v1/sample-size", json={"auc": 0.73, "power": 0.95, "ratio": 1.7})
    assert answer.json == {"positives": 30, "negatives": 51, "total": 81}


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"power": 0.9}, "auc"),
        ({"auc": 0.5}, "auc"),
        ({"auc": 1}, "auc"),
        ({"auc": 0.7, "power": 1}, "power"),
        ({"auc": 0.7, "power": 0.01}, "power"),
        ({"auc": 0.7, "alpha": 0}, "alpha"),
        ({"auc": 0.7, "ratio": 0}, "ratio"),
        ({"auc": 0.7, "kappa": 2}, "kappa"),
    ],
)
def test_an_impossible_study_is_refused_by_field(client, fields, field):
    response = client.post("/api/v1/sample-size", json=fields)
    error = response.json["error"]
    assert (response.status_code, error["code"], error["field"]) == (422, "invalid_option", field)


@pytest.mark.parametrize("auc", ["0.5000000000000001", "0.9999999999999999", "0,73", "73%"])
def test_the_page_draws_any_auc_that_it_accepts(client, auc):
    response = client.get("/sample-size", query_string={"auc": auc, "ratio": 10_000, "fbclid": "x"})
    assert response.status_code == 200
    assert 'id="chart-sample-size"' in response.text
