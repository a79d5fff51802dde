"""The built site, on a plain file server. It is one file, so that parallel test runs build it once."""

import gzip
import io
import json
import math
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import openpyxl
import pytest
import segno
from playwright.sync_api import expect

from app.data.examples import examples
from app.panels import PANELS
from app.web.serverless import SiteSettings
from tests.browser.actions import expect_matrix, settle
from tests.sharing.helpers import FIXTURES
from tests.site.file_host import serving

VERSION_1 = json.loads((FIXTURES / "links.json").read_text(encoding="utf-8"))["lists"]
LOADING = 60_000
SEND = """async ([address, fields, how]) => {
  const { send } = await import(new URL("transport.js", document.querySelector("script[src$='/page.js']").src));
  return send(new URL(address, location), fields, how);
}"""


def answer(page, **fields):
    """The API's answer, from the page's own worker."""
    return page.evaluate(SEND, ["api/v1/analysis", fields, {}])


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, part in parts for name, leaf in leaves(part, f"{path}/{key}").items()}


def differences(found, expected):
    def is_same(a, b):
        return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-9) if {type(a), type(b)} <= {int, float} else a == b

    found, expected = leaves(found), leaves(expected)
    pairs = {path: (found.get(path, "absent"), expected.get(path, "absent")) for path in found | expected}
    return [(path, *pair) for path, pair in pairs.items() if not is_same(*pair)][:10]


def check_agrees(page, client, fields):
    """Every panel that the page offers. The random numbers are the same too, so resampling is no exception."""
    form = {name: str(value).lower() if value is True else value for name, value in fields.items()}
    offered = client.post("/live", json=form).json["available"]
    expected = client.post("/api/v1/analysis", json=form | {"panels": offered}).json
    assert expected.keys() & PANELS.keys() >= {"summary", "threshold"}
    assert differences(answer(page, **form, panels=offered), expected) == []


def choose_file(page, name, content):
    page.locator("#file").set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def workbook(far_cell=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("label", "score"), (0, 0.1), (0, 0.4), (1, 0.35), (1, 0.8)]:
        book.active.append(row)
    if far_cell:
        book.active[far_cell] = 1
    book.save(file)
    return file.getvalue()


def saved(page, name):
    with page.expect_download() as started:
        page.locator(f"[data-export=save][formaction*='{name}']").first.click()
    return Path(started.value.path()).read_bytes()


def check_a_workbook_is_read_and_its_report_saved(page):
    choose_file(page, "cases.xlsx", workbook())
    expect(page.locator("#auc")).to_have_text("0.75")
    page.click("[data-tab=report]")
    assert b"0.75" in saved(page, "report.html")
    assert openpyxl.load_workbook(io.BytesIO(saved(page, "report.xlsx")))["Summary"]["B2"].value == 0.75


def check_shows_version_1(page):
    expect(page.locator("#auc")).to_have_text("0.731", timeout=LOADING)
    expect(page.locator("#auc")).to_be_visible()
    expect_matrix(page, **dict(zip(("tp", "fp", "fn", "tn"), VERSION_1["matrix"], strict=True)))


@pytest.mark.parametrize("name", examples())
def test_an_examples_results_equal_the_servers(tab, client, name):
    check_agrees(tab, client, {"example": name, "replicates": 100})


def test_at_most_12_mb_come_before_the_first_answer(built):
    site = built / "course/roc"
    files = [site / "index.html", *site.glob("python/first-*"), *site.glob("python/*/*"), *site.glob("static/**/*.*")]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 12e6


def test_a_sheet_that_spans_too_much_is_refused_and_the_page_goes_on(tab):
    choose_file(tab, "huge.xlsx", workbook(far_cell="XFD1048576"))
    expect(tab.get_by_text("spans more than the limit")).to_be_visible()
    assert answer(tab, example="four")["summary"]["auc"] == 0.75


def test_counts_past_32_bits_equal_the_servers(tab, client):
    random = np.random.default_rng(1)
    risks = np.arange(1, 2000) / 2000
    rows = [
        f"{label},{risk},{risk**2:.3f},{random.integers(1, 900_000 * (risk if label else 1 - risk))}"
        for risk in risks
        for label in (0, 1)
    ]
    table = "\n".join(["label,new,old,count", *rows])
    check_agrees(
        tab, client, {"table": table, "count_column": "count", "score_columns": ["new", "old"], "replicates": 100}
    )


def test_tables_of_counts_equal_the_servers(tab, analyse):
    cells = {"tp": 40, "fp": 10, "fn": 5, "tn": 45}
    assert answer(tab, **cells)["summary"]["auc"] == analyse(**cells)["summary"]["auc"]
    table = {"table": "grade,a,b,c,d\n1,1,2,3,4\n2,4,3,2,1\n", "layout": "counts", "positive": "a"}
    assert answer(tab, **table)["summary"]["auc"] == analyse(**table)["summary"]["auc"]


def test_200_000_rows_are_read_without_pandas_and_equal_the_servers(tab, analyse):
    random = np.random.default_rng(2)
    labels = random.integers(2, size=200_000)
    scores = random.normal(labels)
    table = "\n".join(["label,score", *(f"{label},{score:.12f}" for label, score in zip(labels, scores, strict=True))])
    fields = {"table": table, "replicates": 100, "panels": ["summary", "threshold", "cutoffs", "bootstrap", "gains"]}
    assert differences(answer(tab, **fields), analyse(**fields)) == []
    too_long = answer(tab, table="label,score\n" + "0,1\n1,2\n" * 130_000)["error"]
    assert too_long["code"] == "too_large"
    assert f"{SiteSettings().max_rows:,}" in too_long["message"]


def test_a_workbook_is_read_and_a_report_saved_with_no_data_in_any_request(tab, host):
    check_a_workbook_is_read_and_its_report_saved(tab)
    for method, path in host.asked:
        assert method == "GET"
        assert re.fullmatch(r"/course/roc/[\w./-]*", path)


def test_a_csv_in_a_code_page_is_read_and_other_files_are_explained(tab):
    choose_file(tab, "cases.csv", "label;médecin\n1;0,9\n0;0,8\n1;0,7\n0;0,1\n0;0,2\n".encode("cp1252"))
    expect(tab.locator("#auc")).to_have_text("0.833")
    expect(tab.locator("#calculator")).to_contain_text("médecin")
    choose_file(tab, "cases.sav", b"$FL2@(#) SPSS DATA FILE")
    expect(tab.get_by_text("cannot read SPSS or Stata files")).to_be_visible()
    choose_file(tab, "cases.xls", b"\xd0\xcf\x11\xe0 and no more")
    expect(tab.get_by_text("This file cannot be read")).to_be_visible()


def test_slow_work_reports_progress_gives_way_and_can_be_abandoned(tab):
    script = """async () => {
      const { send } = await import(new URL("transport.js", document.querySelector("script[src$='/page.js']").src));
      const rows = [...Array(2000).keys()];
      const labels = rows.map((row) => row % 2).join(" ");
      const fields = { labels, scores: rows.join(" "), panels: "bootstrap", replicates: 100000 };
      const [abort, shares] = [new AbortController(), []];
      let onShare;
      const nextShare = () => new Promise((resolve) => (onShare = resolve));
      const slow = send("live", fields, { signal: abort.signal, onProgress: (share) => onShare(shares.push(share)) });
      const quick = async () => (await send("api/v1/analysis", { example: "four" })).summary.auc;
      await nextShare();
      const meanwhile = await quick();
      await nextShare();
      abort.abort();
      return { meanwhile, slow: await slow, after: await quick(), furthest: Math.max(...shares) };
    }"""
    workers, found = tab.workers, tab.evaluate(script)
    assert found.pop("furthest") < 0.5
    assert found == {"meanwhile": 0.75, "slow": {"error": {"code": "aborted"}}, "after": 0.75}
    assert tab.workers == workers


def test_a_link_made_here_has_a_qr_code_and_opens_on_a_server(tab, host, client, analyse):
    choose_file(tab, "cases.xlsx", workbook())
    expect(tab.locator("#auc")).to_have_text("0.75")
    tab.click("#share")
    tab.get_by_text("QR code", exact=True).click()
    expect(tab.locator("#share-qr img")).to_be_visible()
    link, picture = tab.locator("#share-link input").input_value(), tab.locator("#share-qr img").get_attribute("src")
    tab.keyboard.press("Escape")
    assert link.startswith(f"{host.home}?link")
    assert picture == segno.make(link, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
    assert analyse(**client.post("/api/v1/links/open", json={"link": link}).json)["summary"]["auc"] == 0.75


def test_pages_show_before_python_in_the_visitors_language_and_typing_is_kept(new_page, host):
    page = new_page(locale="pt-PT", service_workers="block")
    held = []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.goto(f"{host.home}learn")
    expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
    page.locator(".masthead summary").first.click()
    page.locator(".masthead a[href*='example=asah&']").click()
    expect(page.locator("#auc")).to_have_text("0,731")
    expect(page.locator("#loading progress")).to_be_visible()
    page.fill("#labels", "0 0 1 1")
    page.fill("#scores", "1 3 2 4")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.locator("#auc")).to_have_text("0,75", timeout=LOADING)
    expect(page.locator("#loading")).to_be_hidden()


@pytest.mark.parametrize("asked", [f"?link#{VERSION_1['fragment']}", "?labels=0+1&scores=1+2"])
def test_a_link_never_shows_the_examples_numbers_and_a_failed_download_is_explained(new_page, host, asked):
    page = new_page(service_workers="block")
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(host.home + asked, wait_until="commit")
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    expect(page.locator("#auc")).to_be_hidden()


def test_without_javascript_the_form_sends_nothing(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.home)
    expect(page.locator("#site-needs-script")).to_be_visible()
    page.click("#calculate")
    expect(page.locator("#auc")).to_have_text("0.96")
    assert "POST" not in dict(host.asked)


def test_the_sample_size_page_calculates_in_place(new_page, host, client):
    page = new_page(service_workers="block")
    page.goto(f"{host.home}sample-size/")
    page.fill("[name=auc]", "0.9")
    page.keyboard.press("Enter")
    page.wait_for_url("**auc=0.9*", timeout=LOADING)
    assert page.locator("#protocol").text_content() in client.get(f"/sample-size?{urlsplit(page.url).query}").text
    assert saved(page, "csv").count(b"\n") > 3


def test_the_model_page_runs_from_the_sites_own_files(new_page, host):
    page = new_page(service_workers="block")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
    page.goto(f"{host.home}model/")
    expect(page.locator("html")).to_have_attribute("data-python", "ready", timeout=LOADING)
    page.click("[data-act=example]")
    expect(page.locator(".headline")).to_be_visible(timeout=LOADING)
    assert [url for url in asked if not url.startswith(host.url)] == []


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_an_embed_takes_query_fields_and_answers_its_host_page(new_page, built, sandbox, tmp_path):
    # A sandboxed frame's own files are foreign to it.
    with serving(built, {"Access-Control-Allow-Origin": "*"} if sandbox else {}) as own, serving(tmp_path) as blog:
        (tmp_path / "index.html").write_text(f"""
            <iframe {sandbox} src="{own.url}/course/roc/embed?labels=0+0+1+1&scores=1+3+2+4&theme=dark"></iframe>
            <script src="{own.url}/course/roc/embed.js"></script>
            <script>
              const onResults = (answer) => document.title = answer.summary.auc;
              RocLab.connect(document.querySelector("iframe"), {{ panels: ["summary"], onResults }});
            </script>""")
        page = new_page()
        page.goto(blog.url)
        expect(page).to_have_title("0.75", timeout=LOADING)
        frame = page.frame_locator("iframe")
        expect(frame.locator("#auc")).to_have_text("0.75")
        expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
        expect(frame.locator("footer")).to_contain_text("sent to no server")


def test_after_one_visit_it_takes_up_a_new_release_and_works_offline(new_page, built, client, tmp_path):
    folder, page = Path(shutil.copytree(built / "course", tmp_path / "course", ignore=lambda *_: ["npm"])), new_page()
    with serving(folder) as own:
        page.goto(f"{own.url}/roc/?link#{VERSION_1['fragment']}")
        check_shows_version_1(page)
        page.wait_for_function("() => navigator.serviceWorker.controller", timeout=LOADING)

        for name, old, new in (
            ("learn/index.html", "<footer>", "<footer>Revised"),
            ("offline.js", '"name": "', '"name": "2'),
        ):
            file = folder / "roc" / name
            file.write_text(file.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
        page.add_init_script("navigator.serviceWorker?.addEventListener('controllerchange', () => window.isNew = true)")
        page.goto(f"{own.url}/roc/learn/")
        page.wait_for_function("() => window.isNew", timeout=LOADING)

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{own.url}/roc/learn")
    expect(page.locator("footer")).to_contain_text("Revised")
    page.goto(f"{own.url}/roc/?link&tab=points#{VERSION_1['fragment']}")
    check_shows_version_1(page)
    settle(page)
    check_a_workbook_is_read_and_its_report_saved(page)
    check_agrees(page, client, {"example": "asah-model", "replicates": 100})


def test_an_exercise_is_set_opened_and_marked(new_page, host):
    page = new_page()
    page.goto(f"{host.home}?example=four")
    page.locator("#share").click()
    page.locator("#hide-answers").check()
    expect(page.locator("#share-link input")).to_have_value(re.compile("/exercise/"), timeout=LOADING)
    link = page.locator("#share-link input").input_value()
    for address in (link, f"{host.home}?example=four&exercise=true&ask=auc"):
        page.goto(address)
        page.locator("#answer-auc").fill("3/4", timeout=LOADING)
        page.keyboard.press("Enter")
        expect(page.locator("#question-auc .praise")).to_have_text("Right.")
    page.goto(f"{host.home}learn/")
    page.get_by_role("link", name="A new problem with ties").click()
    expect(page.locator(".question")).to_have_count(6, timeout=LOADING)
