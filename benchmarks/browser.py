"""The page in Chromium: a cold load, a keystroke, and a drag."""

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page, sync_playwright

from tests import chromium

from .harness import cases, server, table, target

SLOW_LINE = {"offline": False, "latency": 40, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}
WATCH_FOR_CHART = """
new MutationObserver(() => {
  if (document.querySelector("#chart-roc .nsewdrag")) window.liveAt ??= performance.now();
}).observe(document, { childList: true, subtree: true });
"""
LOAD = """() => {
  const before = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
  const own = before.filter((entry) => !entry.name.includes("plotly"));
  const bytes = own.reduce((sum, entry) => sum + entry.transferSize, 0);
  return [performance.getEntriesByName("first-contentful-paint")[0].startTime, window.liveAt, bytes / 1000];
}"""
# From an input event until its answer has been drawn and painted.
CHANGES = """async ([id, values]) => {
  const times = [];
  for (const value of values) {
    const start = performance.now();
    const answered = new Promise((done) => document.addEventListener("roclab:results", done, { once: true }));
    document.getElementById(id).value = value;
    document.getElementById(id).dispatchEvent(new Event("input", { bubbles: true }));
    await answered;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times;
}"""
FRAMES = """async () => {
  const [slider, times] = [document.getElementById("slider"), []];
  for (let frame = 0, last = performance.now(); frame < 120; frame += 1) {
    slider.value = 0.2 + (frame % 60) / 100;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - last);
    last = performance.now();
  }
  return times;
}"""


def _open(browser: Browser, address: str, *, throttled: bool = False) -> Page:
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    if throttled:
        tools = page.context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_LINE)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.add_init_script(WATCH_FOR_CHART)
    page.goto(address)
    page.wait_for_selector("#chart-scores .nsewdrag", state="attached", timeout=60_000)
    return page


def _cold_load(browser: Browser, address: str, throttled: bool) -> list[float]:
    runs = []
    for _ in range(5):
        page = _open(browser, address, throttled=throttled)
        runs.append(page.evaluate(LOAD))
        page.context.close()
    return np.median(runs, axis=0).tolist()


def run() -> None:
    with server() as site, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        loads = {
            name: _cold_load(browser, site.url, slow) for name, slow in (("none", False), ("10 Mbit/s, 4× CPU", True))
        }
        header = ["throttling", "first numbers and curve, ms", "live chart, ms", "kB without Plotly"]
        table("A cold load", header, [[name, *row] for name, row in loads.items()])
        target("kB before the first numbers and curve", loads["none"][2], at_most=100)

        page = _open(browser, site.url)
        typed = page.evaluate(CHANGES, ["scores", [f"0.9{digit} .85 .8 .75 .6 .7 .4 .3 .2 .1" for digit in range(20)]])
        print(f"- keystroke to painted result, with the pause for typing: **{np.median(typed):.0f} ms**")
        rows = []
        for size in (1000, 1_000_000):
            labels, scores = cases(size, seed=11)
            text = pd.DataFrame({"label": labels.astype(int), "score": scores}).to_csv(index=False)
            page.locator("#file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()})
            page.get_by_text(f"{size:,} cases").wait_for()
            moves, frames = (
                page.evaluate(CHANGES, ["slider", [step / 100 for step in range(20, 80)]]),
                page.evaluate(FRAMES),
            )
            rows.append([size, float(np.median(moves)), *np.percentile(frames, [50, 95]).tolist()])
        table("A drag, ms", ["cases", "move to painted result", "frame, median", "frame, 95th percentile"], rows)
        target("a drag at 1e6 ÷ at 1e3", max(rows[1][1] / rows[0][1], rows[1][2] / rows[0][2]), at_most=1.5)
