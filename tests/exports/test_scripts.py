"""The generated scripts are run, and must print the page's numbers."""

import contextlib
import csv
import io
import math
import os
import re
import runpy
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

AWKWARD = ['it\'s "a" \\ `b`, c', '"); quit(status = 3) #', "=µg/л 血清 {x} %s"]
SITES = ['=North "1"', "南", "West"]


def table(rows, positive='=sick "1" \\ 病', negative="-well, really"):
    """Three markers with ties and missing values, a missing label, and counts that include zeros."""
    random, text = np.random.default_rng(rows), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["truth", *AWKWARD, "how many", "site"])
    for row in range(rows):
        sick = row % 3 == 0
        scores = [round(random.normal(-sick), 1), random.normal(sick), random.integers(0, 80) + 20 * sick]
        cells = ["" if random.random() < 0.08 else score for score in scores]
        label, site = "" if row == 7 else positive if sick else negative, "" if row == 9 else SITES[row // 2 % 4 % 3]
        writer.writerow([label, *cells, random.integers(0, 5), site])
    return {"table": text.getvalue(), "label_column": "truth", "score_columns": AWKWARD, "positive": positive}


def study(rows):
    """Markers with ties and gaps, uneven weights, patients who span the sites, and tied follow-up times."""
    random = np.random.default_rng(rows)
    patient = random.integers(0, rows // 3, rows)
    frailty = random.normal(size=rows // 3)[patient] + random.normal(size=rows)
    until_event, until_lost = np.ceil(random.exponential(10 * np.exp(-frailty))), random.integers(1, 25, rows)
    columns = {
        "truth": np.where(until_event <= until_lost, "dead", "alive"),
        "low": (random.normal(size=rows) - frailty).round(1),
        "risk": 1 / (1 + np.exp(-frailty - random.normal(size=rows))),
        "whole": random.normal(frailty).round(),
        "w": random.choice([0, 1, 2.5, 7], rows, p=[0.05, 0.35, 0.3, 0.3]) * 1e200,
        "same": 0.1,
        "patient": patient,
        "days": np.minimum(until_event, until_lost),
        "site": random.choice(SITES, rows),
        "cohort": np.where(patient % 2, "new", "old"),
    }
    frame = pd.DataFrame(columns)
    for name in ("truth", "low", "risk", "site"):
        frame[name] = frame[name].mask(random.random(rows) < 0.05)
    fields = {"label_column": "truth", "positive": "dead", "direction": ["lower", "higher", "higher"]}
    return {"table": frame.to_csv(index=False), "score_columns": ["low", "risk", "whole"], **fields}


WEIGHTED, CLUSTERED = {"weight_column": "w"}, {"cluster_column": "patient"}
CENSORED, BY_SITE = {"time_column": "days", "horizon": 8}, {"group_column": "site"}
MIXED = {"direction": ["lower", "higher", "higher"], "count_column": "how many"}
TRAINED = {"group_column": "site", "train_group": SITES[0]}
RATES = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative")
ANALYSES = {
    "the first example": {"example": "ten"},
    "lower is positive, counts, missing values and awkward names": table(60) | MIXED,
    "the same from data.csv": table(900) | MIXED | {"threshold": -0.3, "ci_method": "delong", "confidence": 0.9},
    "percentages": table(60)
    | {"marker": AWKWARD[2], "percent": [AWKWARD[2]], "threshold": 0.57, "prevalence": 0.1, "ci_method": "logit"},
    "a shifted combination": table(80)
    | MIXED
    | {"combine": True, "marker": "combined", "logit_shift": -0.5, "percent": [AWKWARD[2]]},
    "1 − p beside a combination": table(80)
    | {"combine": True, "marker": "combined", "percent": [AWKWARD[2]], "complement": [AWKWARD[2]]},
    "a combination that is validated": table(240) | MIXED | TRAINED | {"combine": True, "marker": "combined"},
    "a validation from data.csv": table(900) | MIXED | TRAINED | {"combine": True, "cutoff_rule": "min_specificity"},
    "one group, at the least cost": table(240)
    | {"group_column": "site", "in_group": SITES[1], "cutoff_rule": "cost", "cost_fn": 3, "combine": True},
    "one validation group, with a sensitivity goal": table(240)
    | TRAINED
    | {"in_group": SITES[2], "cutoff_rule": "min_sensitivity", "marker": AWKWARD[2], "ci_method": "newcombe"},
    "closest to the corner": table(60) | MIXED | {"cutoff_rule": "topleft"},
    "named grades": {"example": "ratings", "ci_method": "hanley_mcneil"},
    "one class of four": {"example": "four-classes", "marker": "M"},
    "infinite scores": {"labels": "1 1 1 0 0 0 1", "scores": "inf 3 -inf 2 -inf 1 2"},
    "no overlap": {"labels": "1 1 0 0", "scores": "4 3 2 1"},
    "an inverted marker and a class of one": {"labels": "1 0 0 0", "scores": "1 3 2 1"},
    "weights": study(120) | WEIGHTED | BY_SITE | {"cutoff_rule": "cost", "cost_fn": 3, "prevalence": 0.2},
    "equal weights": study(60) | BY_SITE | {"weight_column": "same", "ci_method": "hanley_mcneil"},
    "clusters": study(120) | CLUSTERED | BY_SITE | {"ci_method": "newcombe", "cutoff_rule": "min_sensitivity"},
    "censoring, with a PPV of 1": study(120) | CENSORED | BY_SITE | {"marker": "whole", "threshold": 4},
    "censoring in one group, at the default horizon": study(240)
    | BY_SITE
    | {"time_column": "days", "in_group": SITES[1], "ci_method": "delong", "cutoff_rule": "topleft"},
    "clusters and censoring": study(150) | CLUSTERED | CENSORED | {"confidence": 0.9, "threshold": -99},
    "every design from data.csv": study(900) | WEIGHTED | CLUSTERED | CENSORED | BY_SITE | {"ci_method": "logit"},
    "a validation under every design": study(240)
    | WEIGHTED
    | CLUSTERED
    | CENSORED
    | {"group_column": "cohort", "train_group": "old", "marker": "risk", "cutoff_rule": "min_specificity"},
    "a sensitivity of 1, where low scores weigh more": {
        "labels": "1 1 1 0 0 0 0",
        "scores": "7 6 4 5 3 2 1",
        "sample_weight": [1, 2, 1, 1, 4, 4, 3],
        "threshold": 4,
    },
    "weighted markers that differ on one pair": {
        "table": "y,a,b,w\n"
        + "".join(f"{int(at >= 10)},{at},{8.5 if at == 10 else at},{1 + at % 3}\n" for at in range(20)),
        "label_column": "y",
        "score_columns": ["a", "b"],
    }
    | WEIGHTED,
    "no overlap, with censoring": {
        "labels": "1 0 1 0 0",
        "scores": "inf 4 3 2 1",
        "times": [1, 2, 3, 5, 6],
        "horizon": 4,
    },
}
DEGENERATE = ("infinite scores", "no overlap", "an inverted marker and a class of one")


def run_python(path):
    printed = io.StringIO()
    with contextlib.chdir(path.parent), contextlib.redirect_stdout(printed):
        runpy.run_path(str(path))
    return printed.getvalue()


def run_r(path):
    done = subprocess.run(["Rscript", path.name], cwd=path.parent, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert not re.search("Error|Warning", done.stderr), done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["py", "R"])
def language(request):
    check = ["Rscript", "-e", "library(pROC); library(ordinal); library(survival)"]
    if request.param == "R" and (not shutil.which("Rscript") or subprocess.run(check, capture_output=True).returncode):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "R with pROC, ordinal and survival is not installed"
        )
    return request.param


def differences(pairs):
    parts = ("difference", "low", "high", "p")
    return {f"Difference, interval and p, {pair['a']} against {pair['b']}": [*map(pair.get, parts)] for pair in pairs}


def expected_numbers(answer, language, has_design):
    data, summary, rates = answer["data"], answer["summary"], answer["threshold"]
    numbers = {
        "Positives": [data["positives"]],
        "Negatives": [data["negatives"]],
        "AUC": [summary["auc"]],
        "Gini": [summary["gini"]],
        "Reported interval": [summary["ci"]["low"], summary["ci"]["high"]],
        "Youden's J": [summary["youden"]["j"]],
        "Best cut-off": [summary["youden"]["threshold"]],
        "Threshold": [rates["value"]],
        "TP FP FN TN": [rates[cell] for cell in ("tp", "fp", "fn", "tn")],
        **{name: [rates[name.lower()]["value"]] for name in ("Sensitivity", "Specificity", "PPV", "NPV")},
    }
    if summary["intervals"]["logit"]:
        numbers["Standard error"] = [summary["se"]]
        numbers["DeLong interval"] = list(summary["intervals"]["delong"].values())
    if summary["p_value"] is not None:
        numbers["p against chance" if has_design else "Mann-Whitney p"] = [summary["p_value"]]
    if data["lost"] is not None:
        numbers["Lost before the horizon"] = [data["lost"]]
    if harrell := answer.get("concordance"):
        numbers["Harrell's C, standard error and interval"] = [harrell[name] for name in ("value", "se", "low", "high")]
    if language == "py":
        numbers["Average precision"] = [summary["average_precision"]]
    if model := answer.get("combined"):
        numbers["Coefficients"] = [model["intercept"], *(each["value"] for each in model["coefficients"].values())]
    if compared := answer.get("compare"):
        columns = [marker for marker in compared["markers"] if marker["name"] != "combined"]
        pairs = [pair for pair in compared["pairs"] if pair["b"] != "combined"]
        numbers |= {f"AUC of {marker['name']}": [marker["auc"]] for marker in columns}
        if has_design:
            numbers |= differences(pairs)
        elif language == "R":
            numbers |= {f"Paired p, {pair['a']} against {pair['b']}": [pair["p"]] for pair in pairs}
    if groups := answer.get("groups"):
        for row in groups["rows"]:
            numbers[f"AUC and its interval in {row['name']}"] = [row["auc"], row["low"], row["high"]]
        numbers |= differences(groups["pairs"])
    if fit := answer.get("binormal"):
        numbers["Binormal a and b"] = [fit["a"], fit["b"]]
        numbers["Binormal area, standard error and interval"] = [fit[name] for name in ("area", "se", "low", "high")]
    for title, panel in (("Marker", "markers"), ("Group", "validation")):
        for row in answer.get(panel, {}).get("rows", ()):
            cells = [row.get(name) for name in ("n", "auc", "low", "high", "p_value", "threshold")]
            numbers[f"{title} {row['name']}"] = cells + [row[rate]["value"] for rate in RATES]
            if check := row.get("calibration"):
                fitted = [check["brier"], check["intercept"]["value"], check["slope"]["value"]]
                numbers[f"Brier score, intercept and slope in {row['name']}"] = fitted
    return numbers


@pytest.mark.parametrize("name", ANALYSES)
def test_a_script_prints_the_numbers_of_the_page(name, language, export, analyse, tmp_path):
    fields, script = ANALYSES[name], tmp_path / f"script.{language}"
    script.write_bytes(export(script.name, **fields).data)
    reads_a_file = b"data.csv" in script.read_bytes()
    assert reads_a_file == ("data.csv" in name)
    if reads_a_file:
        (tmp_path / "data.csv").write_bytes(export("data.csv", **fields, lang="ru").data)
    printed = (run_r if language == "R" else run_python)(script)

    found = dict(line.rsplit(": ", 1) for line in printed.splitlines())
    found.pop("Columns", None)
    panels = ["summary", "threshold", *["compare", "markers"] * ("table" in fields)]
    panels += ["combined"] * (fields.get("marker") == "combined") + ["validation"] * ("train_group" in fields)
    design = fields.keys() & {"weight_column", "cluster_column", "time_column", "sample_weight", "times"}
    panels += ["groups"] * ("group_column" in fields) + ["binormal"] * (not design and name not in DEGENERATE)
    panels += ["concordance"] * (bool(design & {"time_column", "times"}) and "weight_column" not in design)
    answer = analyse(**fields, panels=panels)
    expected = expected_numbers(answer, language, has_design=bool(design))
    for rate in ("Sensitivity", "Specificity", "PPV", "NPV")[: 2 if "prevalence" in fields else 4] if design else ():
        expected[f"{rate}'s interval"] = [answer["threshold"][rate.lower()][limit] for limit in ("low", "high")]
    assert found.keys() == expected.keys()
    if name == "named grades":
        assert expected.pop("Best cut-off") == expected.pop("Threshold") == [4]
        assert found["Best cut-off"] == found["Threshold"] == "probably abnormal"
    for measure, values in expected.items():
        wanted = [math.nan if value is None else float(value) for value in values]
        assert [float(word) for word in found[measure].split()] == pytest.approx(wanted, rel=1e-6, nan_ok=True), measure


def test_a_line_break_in_a_name_cannot_start_a_line_of_code(export, language, tmp_path):
    script = tmp_path / f"script.{language}"
    script.write_bytes(export(script.name, example="ten", marker_names=["a\nquit()\u2028\0b"]).data)
    assert "\nquit" not in script.read_text(encoding="utf-8")
    assert "AUC: 0.96\n" in (run_r if language == "R" else run_python)(script)


def test_counts_too_large_for_r_are_refused_and_python_takes_them(export, tmp_path):
    fields = {"table": "y,x,n\n1,2,30000000\n1,1,10000000\n0,1,40000000", "score_columns": "x", "count_column": "n"}
    assert "Python" in export("script.R", 413, **fields).json["error"]["message"]
    (tmp_path / "script.py").write_bytes(export("script.py", **fields).data)
    assert "AUC: 0.875\n" in run_python(tmp_path / "script.py")


def test_a_threshold_between_grades_is_printed_as_its_number(export, language, tmp_path):
    script = tmp_path / f"script.{language}"
    script.write_bytes(export(script.name, example="loans", threshold=2.5).data)
    assert "Best cut-off: D\nThreshold: 2.5\n" in (run_r if language == "R" else run_python)(script)


def test_a_script_refuses_the_data_of_another_analysis_of_the_same_cases(language, export, tmp_path):
    script = tmp_path / f"script.{language}"
    script.write_bytes(export(script.name, **table(900)).data)
    swapped = table(900) | {"score_columns": table(900)["score_columns"][::-1]}
    (tmp_path / "data.csv").write_bytes(export("data.csv", **swapped).data)
    with pytest.raises(AssertionError, match="belongs to another analysis"):
        (run_r if language == "R" else run_python)(script)
