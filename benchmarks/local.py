"""`roclab.analyze` beside its own kernel, and `roclab analyze` beside a pandas and scikit-learn script."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from app import analyze
from app.stats import summarize

from .harness import cases, compile_app, milliseconds, table, target

SIZES = (1000, 1_000_000)
SCRIPT = """
import sys
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve
frame = pd.read_csv(sys.argv[1])
roc_curve(frame.label, frame.score)
average_precision_score(frame.label, frame.score)
print(roc_auc_score(frame.label, frame.score))
"""
# A process that does nothing else gives the allocator no slack, so memory that it returns must be faulted in again.
ALONE = """
import sys, timeit
import numpy as np
from app import analyze
from app.stats import summarize
random = np.random.default_rng(11)
labels = (random.random(1_000_000) < float(sys.argv[1])).astype(int)
scores = random.normal(labels)
print(1000 * np.median(timeit.repeat(lambda: {call}, number=1, repeat=40)[10:]))
"""


def _printed(*arguments: object) -> bytes:
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=True).stdout


def _alone(prevalence: float) -> list[float]:
    calls = "summarize(labels, scores).ci", "analyze(labels, scores).summary"
    kernel, whole = (float(_printed("-c", ALONE.format(call=call), prevalence)) for call in calls)
    return [kernel, whole, whole / kernel]


def _calls(size: int) -> list[float]:
    labels, scores = cases(size, seed=11)
    labels = labels.astype(np.int64)
    frame, lists = pd.DataFrame({"label": labels, "score": scores}), (labels.tolist(), scores.tolist())
    calls = (
        lambda: summarize(labels, scores).ci,
        lambda: analyze(labels, scores).summary,
        lambda: analyze(table=frame).summary,
        lambda: analyze(*lists).summary,
        lambda: roc_auc_score(labels, scores),
    )
    return [milliseconds(call) for call in calls]


def _processes(size: int, folder: str) -> list[float]:
    labels, scores = cases(size, seed=12)
    path = Path(folder, "scores.csv")
    pd.DataFrame({"label": labels.astype(int), "score": scores}).to_csv(path, index=False)

    ours, theirs = ("-m", "app", "analyze", path), ("-c", SCRIPT, path)
    np.testing.assert_allclose(json.loads(_printed(*ours, "--json"))["summary"]["auc"], float(_printed(*theirs)))
    return [milliseconds(lambda command=command: _printed(*command), 5) for command in (ours, theirs)]


def run() -> None:
    calls = [[size, *_calls(size)] for size in SIZES]
    header = ["cases", "`summarize`", "`analyze`, arrays", "a DataFrame", "lists", "`roc_auc_score` alone"]
    table("From Python to the summary, ms", header, calls)
    target("analyze ÷ summarize at 1e6", calls[-1][2] / calls[-1][1], at_most=1.3)
    alone = [[prevalence, *_alone(prevalence)] for prevalence in (0.05, 0.3, 0.5)]
    table("At 1e6, each in a process of its own, ms", ["prevalence", "`summarize`", "`analyze`", "ratio"], alone)
    compile_app()
    with tempfile.TemporaryDirectory() as folder:
        processes = [[size, *_processes(size, folder)] for size in SIZES]
    table("From the shell, whole processes, ms", ["rows", "`roclab analyze`", "pandas and scikit-learn"], processes)
    target("the script ÷ the command at 1e6", processes[-1][2] / processes[-1][1], at_least=2)
