"""Links that people hold. The files in version1/ are never regenerated: if a test here fails, the code is wrong."""

import json
import shutil

import pytest

from app.sharing.state import CARRIED
from tests.sharing.helpers import FIXTURES, unpacked

LINKS = json.loads((FIXTURES / "links.json").read_text(encoding="utf-8"))


def check(analyse, fields, kept):
    answer = analyse(**fields)
    assert {name: answer["data"][name] for name in kept["data"]} == kept["data"]
    assert [answer["summary"]["auc"], *(answer["summary"]["ci"][end] for end in ("low", "high"))] == pytest.approx(
        kept["auc"], rel=1e-12
    )
    assert [answer["threshold"][cell] for cell in ("tp", "fp", "fn", "tn")] == kept["matrix"]
    assert {name: value for name, value in fields.items() if name in CARRIED}.keys() >= set(kept["options"])


@pytest.mark.parametrize("name", LINKS)
def test_a_version_1_link_opens(client, analyse, name):
    check(analyse, unpacked(client, LINKS[name]["fragment"]), LINKS[name])


def test_a_version_1_database_opens_and_takes_changes(make_app, analyse, tmp_path):
    client = make_app(database_url=f"sqlite:///{shutil.copy(FIXTURES / 'links.sqlite', tmp_path)}").test_client()
    for kept in LINKS.values():
        check(analyse, client.get(f"/api/v1/links/{kept['id']}").json, kept)
        assert client.get(f"/s/{kept['id']}").status_code == 200
        assert client.post(f"/s/{kept['id']}/delete/{kept['delete_key']}").status_code == 200
    assert client.post("/api/v1/links", json={"example": "ten", "short": True}).status_code == 200
