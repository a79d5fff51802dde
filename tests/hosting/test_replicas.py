import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from tests.hosting.programs import nginx, program
from tests.servers import free_port, running


def fetch(address, fields=None):
    request = Request(address, fields and json.dumps(fields).encode(), {"Content-Type": "application/json"})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            text = response.read().decode()
    except HTTPError as error:
        with error:
            text = error.read().decode()
    return json.loads(text) if text.startswith("{") else text


def shown_auc(html):
    return float(re.search(r'id="auc">([^<]+)', html)[1])


def study(seed):
    """Fields, and their AUC to the page's three places."""
    labels = [1] * 7 + [0] * 13
    scores = (np.random.default_rng(seed).normal(size=20) + labels).tolist()
    return {"labels": labels, "scores": scores}, pytest.approx(roc_auc_score(labels, scores), abs=0.0005)


def test_a_link_survives_kill_9_straight_after_its_answer(database_url):
    fields, auc = study(0)
    with running(ROCLAB_DATABASE_URL=database_url) as server:
        link = fetch(f"{server.url}/api/v1/links", fields | {"short": True})
        server.process.kill()
    with running(server.port, ROCLAB_DATABASE_URL=database_url):
        assert shown_auc(fetch(link["url"])) == auc


def test_two_replicas_under_a_sub_path_give_no_wrong_answer_and_lose_no_link_when_one_is_killed(postgres):
    program("nginx")
    port, made, enough = free_port(), [], threading.Event()
    site = f"http://127.0.0.1:{port}/roc"
    settings = {"ROCLAB_DATABASE_URL": postgres.new_database(), "ROCLAB_PUBLIC_URL": site, "ROCLAB_PROXIES": "1"}

    def student(seed):
        """As the page does: the data, then their token, and the data again if a replica does not know it."""
        fields, auc = study(seed)
        token = fetch(f"{site}/live", fields)["token"]
        answer = fetch(f"{site}/live", {"token": token, "panels": "summary"})
        if "error" in answer:
            assert answer["error"]["code"] == "data_expired"
            answer = fetch(f"{site}/live", fields | {"panels": "summary"})
        assert shown_auc(answer["html"]["summary"]) == auc
        made.append((fetch(f"{site}/api/v1/links", fields | {"short": True})["url"], auc))
        if len(made) >= 12:
            enough.set()

    def persistent_student(seed):
        try:
            student(seed)
        except HTTPException:  # an answer that was cut off in the middle, which the page also asks for again
            student(seed)

    with running(**settings) as one, running(**settings) as other, nginx(port, (one.port, other.port)):
        with ThreadPoolExecutor(4) as pool:
            work = pool.map(persistent_student, range(40))
            enough.wait(60)
            one.process.kill()
            made_before = len(made)
            list(work)
        assert 12 <= made_before < len(made) == 40
        for url, auc in made:
            assert url.startswith(f"{site}/s/")
            assert shown_auc(fetch(url)) == auc
        addresses = re.findall(r'(?:src|href|action|data-address)="(/[^"]*)"', fetch(made[0][0]))
        assert {address.split("/")[1] for address in addresses} == {"roc"}
        assert "RocLab" in fetch(f"{site}/embed.js")
