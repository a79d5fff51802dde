import pytest
from playwright.sync_api import expect

from tests import servers
from tests.browser.actions import expect_matrix, hold_next, live_chart, open_tab, overflows, settle

MARKUP = '<img src=x onerror="throw 1">'
FOUR = {"labels": "0 0 1 1", "scores": "0.1 0.4 0.35 0.8"}


def api_link(page, **fields):
    return page.request.post("/api/v1/links", data=fields).json()


def shared_link(page):
    field = page.locator("#share-link input")
    expect(field).not_to_have_value("")
    return field.input_value()


def stored_link(page):
    page.get_by_role("radio", name="Short link").check()
    expect(page.get_by_text("Anyone with the link can see the data.")).to_be_visible()
    page.locator("#share-store").click()
    return [page.locator(".made input").nth(at).input_value() for at in (0, 1)]


def numbers(page):
    expect(page.locator("#auc")).to_be_visible()
    settle(page)
    return [
        page.locator(part).inner_text()
        for part in (".headline", ".matrix table", ".rates", "[data-tab][aria-pressed=true]")
    ]


@pytest.mark.parametrize("is_short", [False, True])
def test_sharing_then_opening_in_a_fresh_context_gives_the_same_numbers(page, new_page, is_short):
    page.goto("/?example=asah-table&marker=ndka&direction=higher&direction=lower&direction=higher&confidence=0.9")
    page.locator("#threshold").fill("12.5")
    open_tab(page, "compare")
    page.locator("#share").click()
    expect(page.locator("#share-contents")).to_contain_text("outcome, s100b, ndka, wfns.")
    page.get_by_text("Add a title and a note").click()
    page.locator("#share-title").fill("Week 3")
    page.locator("#share-note").fill("Which marker is best?\nWhy?")
    url = shared_link(page)
    url = stored_link(page)[0] if is_short else url

    student = new_page(locale="ru")
    student.goto(url)
    assert numbers(student) == numbers(page)
    expect(student.locator(".exercise > :is(h2, p)")).to_have_text(["Week 3", "Which marker is best? Why?"])
    expect(student.locator("#threshold")).to_have_value("12.5")
    assert student.locator("#table").input_value().startswith("outcome\ts100b\tndka\twfns\n")


@pytest.mark.parametrize("is_short", [False, True])
def test_markup_in_titles_labels_and_column_names_stays_text(page, is_short):
    table = f"y{MARKUP}\tx{MARKUP}\n" + "\n".join(f"{label}{MARKUP}\t{at}" for at, label in enumerate("abab"))
    texts = {"title": f"</title></script>{MARKUP}", "note": f"</textarea>{MARKUP}", "positive": f"b{MARKUP}"}
    page.goto(api_link(page, table=table, short=is_short, **texts)["url"])
    expect(page.locator(".exercise h2")).to_have_text(texts["title"])
    live_chart(page, "roc")
    page.locator("#share").click()
    expect(page.locator("#share-contents")).to_contain_text(f"y{MARKUP}, x{MARKUP}")
    page.get_by_role("radio", name="Embed").check()
    preview = page.frame_locator("#embed-preview iframe")
    expect(preview.locator(".exercise p")).to_have_text(texts["note"])
    code = page.locator("#embed-code textarea").input_value()
    parsed = (
        "code => [...new DOMParser().parseFromString(code, 'text/html').body.querySelectorAll('*')].map(e => e.title)"
    )
    assert page.evaluate(parsed, code) == [texts["title"], ""]  # the frame and its script
    assert page.locator("img[src=x]").count() == preview.locator("img[src=x]").count() == 0


def test_the_examples_numbers_are_never_shown_while_a_link_opens(page):
    url = api_link(page, **FOUR)["url"].replace("?link", "")
    release_script, release_link = hold_next(page, "**/js/link.js"), hold_next(page, "**/links/open")
    page.goto(url, wait_until="commit")
    expect(page.locator("#auc")).to_have_text("0.96")
    expect(page.locator("#auc")).to_be_hidden()
    release_script()
    expect(page.get_by_text("Opening the link…")).to_be_visible()
    expect(page.locator("#auc")).to_have_count(0)
    release_link()
    expect(page.locator("#auc")).to_have_text("0.75")
    expect(page.locator(".problem")).to_have_count(0)


@pytest.mark.parametrize("cut", [lambda url: url[:-30], lambda url: url.partition("#")[0]])
def test_a_link_cut_short_says_so_shows_no_numbers_and_leaves_a_working_calculator(page, cut):
    page.goto(cut(api_link(page, **FOUR)["url"]))
    expect(page.locator("#results")).to_have_text(
        "This link was cut short, perhaps by a mail or chat app. Copy all of it, or ask for a short link.",
        use_inner_text=True,
    )
    expect(page.locator("#scores")).to_have_value("")
    page.locator("#labels").fill("0 1 1")
    page.locator("#scores").fill("2 1 3")
    expect(page.locator("#auc")).to_have_text("0.5")


def test_without_javascript_a_link_says_what_it_needs_and_a_short_link_works(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(api_link(page, **FOUR)["url"])
    expect(page.locator("#link-needs-script")).to_be_visible()
    expect(page.locator("#auc")).to_be_hidden()
    page.goto(api_link(page, **FOUR, short=True)["url"])
    expect(page.locator("#auc")).to_have_text("0.75")


def test_own_work_on_a_link_outlasts_a_reload_another_link_and_back(page):
    page.goto(api_link(page, **FOUR, editable=True, title="First")["url"])
    expect(page.locator("#auc")).to_have_text("0.75")
    page.locator("#scores").fill("1 2 3 4")
    expect(page.locator("#auc")).to_have_text("1")
    page.reload()
    expect(page.locator("#auc")).to_have_text("1")
    page.goto(api_link(page, labels="0 1 1", scores="2 1 3")["url"])
    expect(page.locator("#auc")).to_have_text("0.5")
    expect(page.locator(".exercise")).to_have_count(0)
    page.go_back()
    expect(page.locator("#auc")).to_have_text("1")
    expect(page.locator(".exercise")).to_have_text("First")


def test_large_data_are_offered_a_short_link_that_opens_and_can_be_deleted(page, new_page):
    rows = "\n".join(f"{at % 2},{(at * 0.6180339887) % 1 + at % 2 / 4!r}" for at in range(60_000))
    page.goto("/")
    page.locator("#file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": f"y,x\n{rows}".encode()})
    expect(page.locator(".reading")).to_contain_text("60,000 cases")
    page.locator("#share").click()
    expect(page.locator("#share-warning")).to_contain_text("too large for a link")
    expect(page.locator("#share-link")).to_be_hidden()
    page.get_by_role("button", name="Use a short link").click()
    url, delete_url = stored_link(page)

    student = new_page()
    student.goto(url)
    expect(student.locator("[data-held=table]")).to_contain_text("60,001")
    assert numbers(student) == numbers(page)
    student.locator("#threshold").fill("0.25")
    own = numbers(student)
    with student.expect_response("**/api/v1/links/*"):  # too large for the tab's storage
        student.reload()
    expect(student.locator("#threshold")).to_have_value("0.25")
    assert numbers(student) == own
    page.goto(delete_url)
    page.get_by_role("button", name="Delete the link").click()
    expect(page.locator("h1")).to_have_text("The link is deleted")
    assert student.reload().status == 404


def test_a_short_link_over_a_small_hosts_limits_can_be_explored_and_changed_back(page, tmp_path):
    store = {"ROCLAB_DATABASE_URL": f"sqlite:///{tmp_path}/links.db"}
    scores = [score + row / 10**7 for row in range(20_000) for score in (0.1, 0.4, 0.35, 0.8)]
    with servers.running(**store) as large:
        made = page.request.post(
            f"{large.url}/api/v1/links", data={"labels": [0, 0, 1, 1] * 20_000, "scores": scores, "short": True}
        )
        address = made.json()["url"].removeprefix(large.url)
    with servers.running(ROCLAB_MEMORY_BYTES="256000000", ROCLAB_CACHE_BYTES="0", **store) as small:
        page.goto(small.url + address)
        expect(page.locator("[data-held=scores]")).to_contain_text("80,000")
        page.locator("#threshold").fill("0.2")
        expect(page.locator("[data-panel=threshold]")).to_contain_text("40,000")
        page.get_by_role("button", name="Back to the original").click()
        expect(page.locator("#threshold")).to_have_value("0.5")
        expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
        expect(page.locator("#auc")).to_have_text("0.75")
        expect(page.locator("main .problem")).to_have_count(0)
        page.locator(".masthead summary", has_text="English").click()
        page.get_by_role("button", name="Русский").click()
        expect(page.locator("#auc")).to_have_text("0,75")
        with page.expect_response("**/live"):
            page.reload()
        expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
        expect(page.locator("#auc")).to_have_text("0,75")
        expect(page.locator("main .problem")).to_have_count(0)


def test_the_dialog_works_by_keyboard_after_a_change_of_language_and_copies_or_selects(new_page):
    page = new_page(viewport={"width": 360, "height": 700}, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.locator(".masthead summary", has_text="English").click()
    page.get_by_role("button", name="Русский").click()
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    page.locator("#share").press("Enter")
    url = shared_link(page)
    assert "lang=ru#" in url
    assert not overflows(page)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#share-link [role=status]")).not_to_be_empty()
    assert page.evaluate("navigator.clipboard.readText()") == url
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(); }")
    page.keyboard.press("Enter")
    expect(page.locator("#share-link input")).to_be_focused()
    assert page.evaluate("getSelection().toString()") == url
    page.keyboard.press("Escape")
    expect(page.locator("#share")).to_be_focused()


def test_the_dialog_sends_the_data_again_if_the_server_forgot_them_and_recovers_from_an_outage(page, new_page):
    page.goto("/?example=four")
    page.route("**/share", lambda route: route.fulfill(status=409, json={"error": {"code": "data_expired"}}), times=1)
    page.route("**/share", lambda route: route.abort(), times=1)
    page.locator("#share").click()
    expect(page.locator("#share-problem")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Try again").click()
    student = new_page()
    student.goto(shared_link(page))
    expect_matrix(student, tp=1, fp=0, fn=1, tn=2)


def test_copy_straight_after_typing_gives_the_link_with_the_new_note(page, new_page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/?tab=steps")
    page.locator("#share").click()
    page.get_by_text("Add a title and a note").click()
    page.locator("#share-note").fill("Count the pairs.")
    page.locator("#share-link button").click()
    expect(page.locator("#share-link [role=status]")).to_have_text("Copied.")

    phone = new_page(viewport={"width": 360, "height": 740})
    phone.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(phone.get_by_text("Count the pairs.", exact=True)).to_be_in_viewport()
    phone.get_by_role("button", name="Go to “Step by step”").click()
    expect(phone.locator(".sorted")).to_be_in_viewport()


def test_a_page_whose_scripts_and_styles_fail_shows_no_example_in_place_of_its_link(page):
    page.route("**/static/**", lambda route: route.abort())
    for kind in ("url", "embed_url"):
        page.goto(api_link(page, **FOUR)[kind])
        expect(page.get_by_text("Opening the link…")).to_be_visible()
        expect(page.locator("#auc, #tp, .plot")).to_have_count(0)
        expect(page.locator("#scores")).to_have_value("")
