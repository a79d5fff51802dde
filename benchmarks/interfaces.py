"""Every panel, export and link through Python, the API and the page, on data of several shapes."""

import json
import time
import urllib.request
from collections.abc import Iterator

import numpy as np
import pandas as pd

from app.analysis import Analysis
from app.data import Source, read
from app.options import Options, validated
from app.panels import PANELS

from .harness import Server, cases, milliseconds, server, table, target

SIZES = (1000, 1_000_000)
FIRST_SCREEN = ["summary", "curve", "distribution", "threshold", "points"]
PAGE = {"page": "current", "page_size": 15}
EXPORTS = ("summary.csv", "points.csv", "report.xlsx", "report.html", "script.R", "script.py")
QUICK = 0.2
LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def _fields(labels: np.ndarray, scores: dict[str, np.ndarray], **others: np.ndarray) -> dict:
    text = pd.DataFrame({"label": labels.astype(int), **scores, **others}).to_csv(index=False, float_format="%.9g")
    return {"file": text.encode(), "label_column": "label", "score_columns": list(scores)}


def _noisy(scores: np.ndarray, seed: int) -> np.ndarray:
    return 0.6 * scores + 0.4 * np.random.default_rng(seed).random(len(scores))


def _shapes(size: int) -> Iterator[tuple[str, dict]]:
    labels, scores = cases(size, seed=7)
    order = scores.argsort()
    rare_labels, rare_scores = cases(size, prevalence=0.01, seed=8)
    counts = np.random.default_rng(9).integers(1, 500, size)
    yield "continuous", _fields(labels, {"s": scores})
    yield "heavy ties", _fields(labels, {"s": scores.round(1)})
    yield "1% positives", _fields(rare_labels, {"s": rare_scores})
    yield "sorted rows", _fields(labels[order], {"s": scores[order]})
    yield "signed scores", _fields(labels, {"s": np.log(scores / (1 - scores)) * 40})
    yield "counts", _fields(labels, {"s": scores}, n=counts) | {"count_column": "n"}
    # Two decimals keep a million rows of twenty near 100 MB.
    yield "20 markers", _fields(labels, {f"m{seed}": _noisy(scores, seed).round(2) for seed in range(20)})


def _fresh(site: Server, path: str, fields: dict) -> float:
    """Milliseconds where nothing can come from the cache: each request's file ends in one more empty line."""
    calls = iter([site.prepare(path, fields | {"file": fields["file"] + b"\n" * extra}) for extra in range(1, 5)])
    return milliseconds(lambda: next(calls)(), budget=0)


def _python(fields: dict, names: list[str]) -> float:
    options = validated(Options, {name: value for name, value in fields.items() if name != "file"})
    dataset = read(Source(file=fields["file"]), options.reading)

    def work():
        analysis = Analysis(dataset, options)
        return [PANELS[name].result(analysis) for name in names]

    return milliseconds(work, QUICK)


def _by_token(site: Server, fields: dict) -> dict:
    token = json.loads(site.prepare("/live", fields)())["token"]
    return {name: value for name, value in fields.items() if name != "file"} | {"token": token}


def _drag(site: Server, fields: dict, panels: list[str]) -> float:
    fields = _by_token(site, fields) | PAGE | {"panels": panels}
    # Always a new threshold, so that no answer comes ready-made from the cache.
    moves = iter([site.prepare("/live", fields | {"threshold": value}) for value in np.linspace(0.2, 0.6, 301)])
    return milliseconds(lambda: next(moves)(), 0.5)


def _first_screen(site: Server) -> None:
    rows, drags = [], {}
    for size in SIZES:
        for shape, fields in _shapes(size):
            api = milliseconds(site.prepare("/api/v1/analysis", fields | {"panels": FIRST_SCREEN}), QUICK)
            page = _fresh(site, "/live", fields | PAGE | {"panels": FIRST_SCREEN, "reading": 1})
            drags[size, shape] = _drag(site, fields, ["threshold", "points"])
            rows.append([size, shape, _python(fields, FIRST_SCREEN), api, page, drags[size, shape]])
    header = ["rows", "shape", "Python, from a Dataset", "API, from a CSV", "page, from a CSV", "moving the threshold"]
    table("The first screen, ms", header, rows)
    worst = max(drags[SIZES[1], shape] / small for (size, shape), small in drags.items() if size == SIZES[0])
    target("moving the threshold at 1e6 ÷ at 1e3, worst shape", worst, at_most=1.5)


def _data_for(panel: str, two: dict, classes: dict) -> dict:
    if panel in ("combined", "correction"):
        return two | {"combine": "true", "marker": "combined"}
    return classes if panel == "multiclass" else two


def _every_panel(site: Server) -> None:
    rows, largest = {name: [name] for name in PANELS}, 0
    for size in SIZES:
        labels, scores = cases(size, seed=3)
        random = np.random.default_rng(4)
        two = _fields(labels, {"a": scores, "b": _noisy(scores, 5)}, g=random.integers(0, 4, size))
        two["group_column"] = "g"
        kinds = random.integers(0, 3, size)
        classes = _fields(kinds, {str(kind): _noisy(1.0 * (kinds == kind), kind) ** 0.1 for kind in range(3)})
        for name in PANELS:
            fields = _data_for(name, two, classes) | {"panels": [name]}
            # As when its tab is first opened: the data and their curve are cached, and the panel is not.
            unseen = fields | {"file": fields["file"] + b"\n" * list(PANELS).index(name), "panels": []}
            open_tab = site.prepare("/live", _by_token(site, unseen) | {"panels": [name]})
            start = time.perf_counter()
            answer = open_tab()
            page = (time.perf_counter() - start) * 1000
            assert name in json.loads(answer.splitlines()[-1])["html"], name
            largest = max(largest, len(answer))
            api = milliseconds(site.prepare("/api/v1/analysis", fields), 0)
            rows[name] += [_python(fields, [name]), api, page]
    header = [
        "panel",
        *(f"{size:.0e} {way}".replace("e+0", "e") for size in SIZES for way in ("Python", "API", "page")),
    ]
    table("Every panel, ms", header, list(rows.values()))
    target("the largest panel, kB", largest / 1000, at_most=300)


def _exports_and_links(site: Server) -> None:
    rows = {name: [name] for name in (*EXPORTS, "link", "short link", "opening a short link")}
    for size in (1000, 100_000):
        labels, scores = cases(size, decimals=4, seed=6)
        fields = _fields(labels, {"s": scores})
        for name in EXPORTS:
            rows[name].append(milliseconds(site.prepare(f"/api/v1/exports/{name}", fields), 0))
        rows["link"].append(milliseconds(site.prepare("/api/v1/links", fields), 0) if size == 1000 else None)
        shorten = site.prepare("/api/v1/links", fields | {"short": "true"})
        rows["short link"].append(milliseconds(shorten, 0))
        address = json.loads(shorten())["url"]
        rows["opening a short link"].append(milliseconds(lambda address=address: LOCAL.open(address).read(), QUICK))
    table("Exports and links, ms", ["", "1e3 cases", "1e5 cases"], list(rows.values()))


def run() -> None:
    with server(ROCLAB_MAX_BYTES="120000000") as site:
        _first_screen(site)
        _every_panel(site)
        _exports_and_links(site)
