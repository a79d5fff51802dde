import base64
import re
import sqlite3
from contextlib import closing
from html import unescape

import pytest
import segno

from app.sharing import store
from app.sharing.rate import Rate, TooFast
from app.web.runtime.slots import Claim
from tests.sharing.helpers import FOUR, make

PAGE = {"Accept": "text/html"}


@pytest.fixture
def database(tmp_path):
    return tmp_path / "new folder" / "links.db"


@pytest.fixture
def site(make_app, database):
    return lambda **settings: make_app(database_url=f"sqlite:///{database}", **settings).test_client()


def test_nothing_is_stored_unless_a_short_link_is_asked_for(site, database):
    client = site()
    assert client.get("/").status_code == client.post("/share", json=FOUR).status_code == 200
    assert make(client, **FOUR)["delete_url"] is None
    assert not database.parent.exists()


def test_a_short_link_arrives_calculated_in_its_language_with_a_preview_title(client):
    link = make(client, **FOUR, short=True, title='Week "3" <i>', lang="ru")
    page = client.get(link["url"], headers={"Accept-Language": "en"})
    assert 'id="auc">0,75<' in page.text
    assert '<html lang="ru"' in page.text
    assert '<meta property="og:title" content="Week &#34;3&#34; &lt;i&gt;">' in page.text
    assert page.headers["X-Robots-Tag"] == "noindex"
    assert link["delete_url"].rpartition("/")[2] not in page.text
    assert 'id="auc">0.75<' in client.get(link["url"] + "?lang=en&fbclid=x&scores=1+2+3+4").text


def test_editing_a_short_link_without_javascript_changes_only_the_visitors_copy(client):
    url = make(client, **FOUR, short=True)["url"]
    assert 'id="auc">1<' in client.post(url, data={"labels": "0 0 1 1", "scores": "1 2 3 4"}).text
    assert 'id="auc">0.75<' in client.get(url).text


def test_only_a_post_with_the_right_key_deletes_and_the_data_leave_the_file(site, database):
    client = site()
    link = make(client, **FOUR, short=True)
    with closing(sqlite3.connect(database)) as connection:
        (packed,) = connection.execute("SELECT packed FROM roclab_links").fetchone()
    assert link["delete_url"].rpartition("/")[2].encode() not in database.read_bytes()
    assert "Delete this short link?" in client.get(link["delete_url"]).text
    assert client.get(link["delete_url"] + "x").status_code == client.post(link["delete_url"] + "x").status_code == 404
    assert client.get(link["url"]).status_code == 200
    assert packed in database.read_bytes()

    assert "The link is deleted" in client.post(link["delete_url"]).text
    gone = [link[name] for name in ("url", "embed_url", "qr_url", "delete_url")]
    gone += [f"/oembed?url={link['url']}", link["url"].replace("/s/", "/api/v1/links/")]
    assert {client.get(address).status_code for address in gone} == {404}
    assert "It was deleted" in client.get(link["url"], headers=PAGE).text
    assert packed not in database.read_bytes()


def test_the_delete_page_cannot_be_framed_read_from_elsewhere_or_cached(client):
    headers = client.get(make(client, **FOUR, short=True)["delete_url"]).headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert (headers["X-Frame-Options"], headers["Cache-Control"]) == ("DENY", "no-store")
    assert "Access-Control-Allow-Origin" not in headers


def test_the_qr_code_is_of_the_short_link(client):
    link = make(client, **FOUR, short=True)
    shown = unescape(re.search(r'<img src="(data:[^"]+)"', client.get(link["qr_url"]).text)[1])
    assert shown == segno.make(link["url"], error="m").svg_data_uri(light="#fff", omitsize=True)


def test_oembed_is_discovered_from_the_page_and_keeps_within_the_size_asked(client):
    link = make(client, **FOUR, short=True, title='"><script>')
    address = unescape(re.search(r'json\+oembed" href="([^"]+)"', client.get(link["url"]).text)[1])
    answer = client.get(address + "&maxwidth=500&maxheight=9000").json
    assert (answer["version"], answer["type"], answer["width"], answer["height"]) == ("1.0", "rich", 500, 900)
    title = "&#34;&gt;&lt;script&gt;"
    quote = f'<blockquote><a href="{link["url"]}">{title}</a></blockquote>'
    assert answer["html"].startswith(f'{quote}<iframe src="{link["embed_url"]}" title="{title}" width="500"')
    assert client.get(address.replace("format=json", "format=xml")).status_code == 501
    for other in (link["url"].replace("localhost", "other.test"), link["delete_url"], "http://[", ""):
        assert client.get("/oembed", query_string={"url": other}).status_code == 404


@pytest.mark.parametrize("link_id", ["a" * 20, "%00", "x' OR '1'='1", "я" * 20])
def test_an_unknown_id_is_not_found(client, link_id):
    assert client.get(f"/s/{link_id}").status_code == client.post(f"/s/{link_id}/delete/я").status_code == 404


def test_with_short_links_off_none_is_made_but_old_ones_open_and_can_be_deleted(site):
    link, off = make(site(), **FOUR, short=True), site(short_links=False)
    assert make(off, 403, **FOUR, short=True)["error"]["code"] == "short_links_off"
    assert 'value="short"' in site().get("/").text
    assert 'value="short"' not in off.get("/").text
    assert off.get(link["url"]).status_code == off.post(link["delete_url"]).status_code == 200


def test_each_cap_has_its_own_refusal(site):
    assert make(site(link_bytes=50), 413, **FOUR, short=True)["error"]["code"] == "too_large"
    assert make(site(store_bytes=50), 507, **FOUR, short=True)["error"]["code"] == "store_full"
    client = site(links_per_hour=1)
    make(client, **FOUR, short=True)
    refused = client.post("/api/v1/links", json=FOUR | {"short": True}, headers={"X-Forwarded-For": "192.0.2.7"})
    assert (refused.status_code, refused.json["error"]["code"]) == (429, "too_many_links")
    assert 3500 < int(refused.headers["Retry-After"]) <= 3601


def test_behind_a_trusted_proxy_each_visitor_has_their_own_rate(site):
    client = site(links_per_hour=1, proxies=1)
    senders = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1", "2001:db8::1", "2001:db8::2"]
    answers = [
        client.post("/api/v1/links", json=FOUR | {"short": True}, headers={"X-Forwarded-For": s}) for s in senders
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200, 429]


def test_a_turn_comes_back_after_an_hour_or_a_failure():
    now = 0.0
    rate = Rate(1, lambda: now)
    with pytest.raises(OSError, match="failed"), rate.turn("a"):
        raise OSError("failed")
    with rate.turn("a"):
        now = 3599.0
    with pytest.raises(TooFast) as refusal, rate.turn("a"):
        pass
    assert refusal.value.seconds == 2
    now = 3601.0
    with rate.turn("a"):
        pass


def test_a_locked_database_says_so_and_recovers(site, database, monkeypatch):
    monkeypatch.setattr(store, "WAIT_SECONDS", 0.05)
    client = site()
    link = make(client, **FOUR, short=True)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert make(client, 503, **FOUR, short=True)["error"]["code"] == "store_locked"
        assert "is busy" in client.get(link["url"], headers=PAGE).text
    assert client.get(link["url"]).status_code == 200


def test_a_full_disk_says_so_keeps_old_links_and_recovers(site):
    client = site()
    link, engine = make(client, **FOUR, short=True), client.application.extensions["links"]._engine
    bulky = FOUR | {
        "short": True,
        "note": base64.b85encode(b"".join(store._hash(str(n)).encode() for n in range(48))).decode(),
    }
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk
    answers = [client.post("/api/v1/links", json=bulky) for _ in range(3)]
    assert (answers[-1].status_code, answers[-1].json["error"]["code"]) == (507, "disk_full")
    assert client.get(link["url"]).status_code == 200
    engine.dispose()
    make(client, **bulky)


def test_with_the_store_down_the_calculator_and_long_links_work_and_the_log_has_no_data(site, database, caplog):
    database.parent.write_text("a file, where the folder should be")
    client = site()
    assert make(client, 503, **FOUR, short=True, title="Secret")["error"]["code"] == "store_down"
    assert client.get("/s/" + "a" * 20).status_code == 503
    assert {client.get(address).status_code for address in ("/", "/embed", "/healthz")} == {200}
    assert "#v2." in make(client, **FOUR)["url"]
    assert "The link store failed" in caplog.text
    assert "Secret" not in caplog.text
    database.parent.unlink()
    make(client, **FOUR, short=True)


def test_a_class_shares_one_page_for_each_language_but_never_a_busy_one(make_app):
    app = make_app(heavy_slots=1, heavy_queue=0)
    client, other_user = app.test_client(), Claim(app.extensions["slots"])
    address = make(client, **FOUR, tab="bootstrap", replicates=100, short=True)["url"]
    other_user.take()
    assert "The server is busy" in client.get(address).text
    other_user.release()
    pages = [client.get(address, headers={"Accept-Language": code}).text for code in ("en", "ru", "en")]
    assert "The server is busy" not in pages[0]
    assert ['id="auc">0.75<' in page for page in pages] == [True, False, True]


@pytest.mark.parametrize("cache_bytes", [0, 100_000, 10**8])
def test_a_large_short_link_arrives_calculated_and_without_its_data_whatever_the_cache_holds(make_app, cache_bytes):
    client = make_app(cache_bytes=cache_bytes).test_client()
    scores = [score + row / 10**6 for row in range(3000) for score in (0.1, 0.4, 0.35, 0.8)]
    link = make(client, labels=[0, 0, 1, 1] * 3000, scores=scores, short=True)
    for address in (link["url"], link["embed_url"]):
        page = client.get(address).text
        assert 'id="auc">0.75<' in page
        assert "/api/v1/links/" in page
        assert sum(map(len, re.findall(r"<textarea.*?>(.*?)</textarea>", page, re.S))) < 100


def page_token(page):
    return re.search(r'name="token" value="([^"]+)"', page)[1]


@pytest.mark.parametrize("cache", [{}, {"cache_bytes": 0}])
def test_a_link_stored_with_more_memory_opens_whole_with_less(site, cache):
    scores = [score + row / 10**7 for row in range(20_000) for score in (0.1, 0.4, 0.35, 0.8)]
    data = {"labels": ["no disease", "no disease", "disease", "disease"] * 20_000, "scores": scores}
    link = make(site(), **data, positive="disease", short=True)
    small = site(memory_bytes=256 * 10**6, **cache)
    assert make(small, 413, **data, short=True)["error"]["code"] == "too_large"

    page = small.get(link["url"]).text
    assert 'id="auc">0.75<' in page
    fields = small.get(link["url"].replace("/s/", "/api/v1/links/")).json
    assert list(map(float, fields["scores"].split())) == scores
    with small.post("/exports/data.csv", data={"token": page_token(page), "positive": "disease"}) as saved:
        assert len(saved.text.splitlines()) == 80_001

    assert site(memory_bytes=256 * 10**6, max_rows=50_000).get(link["url"]).status_code == 413


def test_a_links_data_are_reached_only_by_its_own_token_and_not_once_it_is_deleted(site):
    client = site(cache_bytes=0)
    link = make(client, labels=[0, 1] * 10_000, scores=[row / 7 for row in range(20_000)], short=True)
    token = page_token(client.get(link["url"]).text)

    def answer(token):
        return client.post("/live", data={"token": token}).json.get("error", {}).get("code")

    assert (answer(token), answer(token.partition(".")[0] + ".0")) == (None, "data_expired")
    client.post(link["delete_url"])
    assert answer(token) == "data_expired"
