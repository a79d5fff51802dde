"""What a user does on the model page, and the npm packages served on loopback."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import StringIO

import pandas as pd
from playwright.sync_api import expect

from tests.browser.actions import settle


class OpenFolder(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(OpenFolder, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def _file(name, content):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    return {"name": name, "mimeType": "", "buffer": content.encode() if isinstance(content, str) else content}


def wait(page):
    expect(page.locator(".model-work:visible")).to_have_count(0)


def choose_files(page, model, table, **more_files):
    """`table` is a DataFrame, text or bytes."""
    more = [_file(name, content) for name, content in more_files.items()]
    page.set_input_files("#model-files", [*more, _file("model.onnx", model)])
    wait(page)
    page.set_input_files("#model-table", _file("test.csv", table))
    wait(page)


def open_files(page, model, table, **more_files):
    choose_files(page, model, table, **more_files)
    page.click("#model-open")
    wait(page)


def run(page):
    page.click("#model-run")
    wait(page)


def score(page, model, table):
    open_files(page, model, table)
    run(page)


def pick(page, name, value):
    """Outputs, classes and columns go by their place, from 0."""
    page.select_option(f"#model-{name}", str(value))


def toggle(page, *names):
    for name in names:
        page.locator("#model-features").get_by_role("button", name=name).click()


def expect_problem(page, *parts):
    for part in parts:
        expect(page.locator("#model .problem:visible")).to_contain_text(part)
    expect(page.locator("#results")).to_be_hidden()


def fields(page):
    """The request that the calculator holds."""
    expect(page.locator("#results")).to_be_visible()
    settle(page)
    script = """async ({ src }) => {
      const fields = (await import(src)).currentFields();
      return { ...fields, table: await new Blob([fields.table]).text() };
    }"""
    return page.locator("script[src$='js/calculator.js']").evaluate(script)


def predictions(page):
    return pd.read_csv(StringIO(fields(page)["table"]), sep="\t")
