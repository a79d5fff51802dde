import json
import threading
import time

import numpy as np
import pytest

from app.stats import Curve
from app.web.runtime.cache import Cache
from app.web.runtime.slots import Busy, Claim, ClientGone, Slots

FOUR = {"labels": "0 0 1 1", "scores": "0.1 0.4 0.35 0.8"}


def live(client, **fields):
    response = client.post("/live", data=fields)
    return json.loads(response.text.splitlines()[-1])


def large(size=40_000):
    random = np.random.default_rng(0)
    labels = random.integers(0, 2, size)
    return {"labels": " ".join(map(str, labels)), "scores": " ".join(map(str, random.normal(labels)))}


def test_a_token_stands_for_the_data(client):
    first = live(client, **FOUR, panels="threshold", threshold="0.3")
    assert live(client, token=first["token"], panels="threshold", threshold="0.3") == first


def test_the_same_data_read_another_way_are_not_confused(client):
    token = live(client, **FOUR)["token"]
    assert 'id="auc">0.75<' in live(client, token=token, panels="summary")["html"]["summary"]
    assert 'id="auc">0.25<' in live(client, token=token, panels="summary", positive="0")["html"]["summary"]
    assert 'id="auc">0.25<' in live(client, token=token, panels="summary", direction="lower")["html"]["summary"]


def test_moving_the_threshold_sorts_nothing(client, monkeypatch):
    token = live(client, **large(), panels=["summary", "threshold", "points"])["token"]
    monkeypatch.setattr(Curve, "of", None)
    monkeypatch.setattr("app.engine.engine.read_cohorts", None)
    assert live(client, token=token, panels=["threshold", "points"], threshold="1")["html"].keys() == {
        "threshold",
        "points",
    }


def test_without_a_cache_the_browser_is_asked_for_the_data_again(make_app):
    client = make_app(cache_bytes=0).test_client()
    answer = live(client, **FOUR, panels="summary")
    assert 'id="auc">0.75<' in answer["html"]["summary"]
    assert live(client, token=answer["token"])["error"]["code"] == "data_expired"


def test_the_cache_is_bounded_in_bytes():
    cache = Cache(1_000_000, 60)
    for key in range(10):
        cache.put(key, np.zeros(50_000))
    assert [key for key in range(10) if cache.get(key) is not None] == [8, 9]


def test_an_idle_server_lets_go_of_expired_data():
    class Data:
        pass

    cache, data, freed = Cache(10_000, 0.05), Data(), threading.Event()
    Data.__del__ = lambda self: freed.set()
    cache.put("token", data)
    del data
    assert freed.wait(10)


def test_heavy_work_beyond_the_slots_is_busy_while_small_requests_go_on(make_app):
    app = make_app(heavy_slots=1, heavy_queue=0)
    client, other_user = app.test_client(), Claim(app.extensions["slots"])
    other_user.take()
    refused = client.post("/api/v1/analysis", json=large())
    assert (refused.status_code, refused.json["error"]["code"], refused.headers["Retry-After"]) == (503, "busy", "2")
    assert live(client, **FOUR, panels="bootstrap")["error"]["code"] == "busy"
    assert client.post("/api/v1/analysis", json=FOUR).status_code == 200
    other_user.release()
    for _ in range(2):  # and each gives its slot back
        assert "bootstrap" in live(client, **FOUR, panels="bootstrap", seed=time.time_ns())["html"]
        assert client.post("/api/v1/analysis", json=large()).status_code == 200


def test_a_place_in_the_queue_waits_for_a_slot(monkeypatch):
    slots = Slots(working=1, waiting=1)
    first, second = Claim(slots), Claim(slots)
    first.take()
    threading.Timer(0.05, first.release).start()
    second.take()
    monkeypatch.setattr("app.web.runtime.slots.LONGEST_WAIT_SECONDS", 0.01)
    with pytest.raises(Busy):
        first.take()


def test_a_client_that_leaves_the_queue_gives_up_its_place():
    slots = Slots(working=1, waiting=1)
    Claim(slots).take()
    for _ in range(2):
        with pytest.raises(ClientGone):
            Claim(slots, iter([False, True]).__next__).take()


def test_long_work_reports_progress_and_stops_when_the_browser_leaves(make_app, monkeypatch):
    monkeypatch.setattr("app.web.routes.live.PROGRESS_SECONDS", 0.005)
    app = make_app(heavy_slots=1, heavy_queue=0)
    response = app.test_client().post("/live", data={**large(), "panels": "bootstrap", "replicates": 100_000})
    assert 0 < next(share for line in response.response if (share := json.loads(line)["progress"])) < 1
    kept = len(app.extensions["cache"])
    response.close()
    assert len(app.extensions["cache"]) == kept  # it never finished
    Claim(app.extensions["slots"]).take()


def test_the_page_has_a_place_for_each_part_that_an_update_sends(client):
    page, answer = client.get("/").text, client.post("/live", data={"example": "ten", "reading": 1})
    parts = json.loads(answer.text.splitlines()[-1])["reading"]
    assert len(parts) > 3
    assert [name for name in parts if f'data-part="{name}"' not in page] == []


@pytest.mark.parametrize(("changes", "status"), [(3, 200), (199, 422)])
def test_work_that_changes_its_language_over_and_over_is_refused(client, changes, status):
    work = json.dumps({"changes": [{"lang": ("ru", "en")[at % 2]} for at in range(changes)]})
    assert client.post("/live", data={"labels": "0 1", "scores": "1 2", "work": work}).status_code == status
