import json
import re
from html import unescape
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.metrics import average_precision_score, roc_auc_score

from app.panels import TABS

OUR_TABS = ("multiclass", "precision_recall", "calibration", "decision", "gains", "combined")
OURS = [panel.name for tab in TABS if tab.name in OUR_TABS for panel in tab.panels]
ASAH, PIMA, HPC = (Path(f"app/data/examples/{name}.csv").read_text() for name in ("asah", "pima", "hpc"))
S100B = {"table": ASAH, "label_column": "outcome", "score_columns": ["s100b"]}
MODEL = S100B | {"score_columns": ["s100b", "ndka", "age"]}
FITTED = MODEL | {"combine": True, "marker": "combined"}
RISKS = {"table": PIMA, "label_column": "type", "score_columns": ["simple", "risk"], "threshold": 0.2}
CLASSES = {"table": HPC, "label_column": "obs", "score_columns": ["VF", "F", "M", "L"]}


def frame(table):
    return pd.read_csv(StringIO(table))


@pytest.fixture
def live(client):
    def post(fields, panels=OURS):
        answer = client.post("/live", data={**fields, "panels": panels, "svg": 1})
        return json.loads(answer.text.splitlines()[-1])

    return post


@pytest.fixture
def words(live):
    """What a reader sees in one panel."""

    def read(panel, fields):
        html = live(fields, [panel])["html"][panel]
        return " ".join(unescape(re.sub(r"<script.*?</script>|<[^>]*>", " ", html, flags=re.S)).split())

    return read


@pytest.mark.parametrize(
    ("fields", "more"),
    [
        (S100B, set()),
        (MODEL, {"combined"}),
        (FITTED, {"combined", "calibration", "decision_curve", "decision"}),
        (RISKS, {"combined", "calibration", "decision_curve", "decision", "reclassification"}),
        (RISKS | {"direction": "lower"}, {"combined"}),
        (CLASSES, {"multiclass", "calibration", "decision_curve", "decision"}),
        ({"labels": "1 0 1 0", "scores": "80 30 40 55"}, {"calibration"}),
    ],
)
def test_a_panel_is_offered_only_when_the_data_allow_it(live, fields, more):
    assert set(live(fields, [])["available"]) & set(OURS) == {"precision_recall", "gains", "approval"} | more


def test_prevalence_lowers_average_precision_and_leaves_the_auc(analyse):
    answer = analyse(**S100B, prevalence=0.028, panels=["summary", "precision_recall"])
    data = frame(ASAH)
    poor = data["outcome"] == "Poor"
    expected = average_precision_score(poor, data["s100b"], sample_weight=np.where(poor, 0.028 / 41, 0.972 / 72))
    assert answer["precision_recall"]["average_precision"] == pytest.approx(expected)
    assert answer["precision_recall"]["sample_average_precision"] == pytest.approx(0.686, abs=5e-4)
    assert answer["summary"]["auc"] == pytest.approx(0.731, abs=5e-4)


@pytest.mark.parametrize("panel", ["calibration", "decision", "decision_curve", "reclassification"])
@pytest.mark.parametrize("change", [{"score_columns": ["glu", "risk"]}, {"direction": "lower"}])
def test_probability_panels_refuse_other_scores(analyse, panel, change):
    assert analyse(422, **RISKS | change, panels=[panel])["error"]["code"] == "not_probabilities"


def test_percentages_give_the_results_of_probabilities(analyse):
    asked = {"labels": "1 0 1 0 0 1", "threshold": 0.4, "panels": ["calibration", "decision"]}
    percentages = analyse(**asked, scores="80 30 40 55 5.8 61", percent="score")
    assert percentages == analyse(**asked, scores="0.8 0.3 0.4 0.55 0.058 0.61")


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        (RISKS | {"logit_shift": -1}, "Risks are too low on average."),
        (RISKS | {"logit_shift": 1}, "Risks are too high on average."),
        (RISKS, "does not apply to censored survival data"),
        (FITTED, "the intercept is 0 and the slope 1 by construction"),
        ({"labels": "1 0 0 0", "scores": "0.3 0.3 0.3 0.3"}, "all the same, so there is no slope"),
        ({"labels": "1 1 0 0", "scores": "0.9 0.8 0.3 0.1"}, "there is no finite slope"),
        ({"labels": "1 1 0 0", "scores": "1 0 0 0"}, "4 cases have a risk of exactly 0 or 1"),
        ({"labels": "1 1 0 0", "scores": "1 0 0 0"}, "1 such risk was wrong, which makes the log loss infinite."),
    ],
)
def test_calibration_is_explained_in_words(words, fields, sentence):
    assert sentence in words("calibration", fields)


@pytest.mark.parametrize("panel", ["precision_recall", "calibration", "decision_curve", "gains", "combined"])
def test_every_view_of_the_combined_marker_says_that_it_was_fitted_here(words, panel):
    assert "fitted on these data" in words(panel, FITTED)


def test_the_decision_curve_passes_through_the_value_at_the_threshold(analyse):
    answer = analyse(**RISKS, marker="risk", prevalence=0.1, panels=["decision", "decision_curve"])
    curves, here = answer["decision_curve"], answer["decision"]
    at = curves["thresholds"].index(0.2)
    assert [each["name"] for each in curves["markers"]] == ["simple", "risk"]
    assert here["net_benefit"] == pytest.approx(0.1 * 100 / 109 - 0.9 * 79 / 223 / 4)
    assert (curves["markers"][1]["net_benefit"][at], curves["treat_all"][at]) == (
        here["net_benefit"],
        here["treat_all"],
    )


@pytest.mark.parametrize("threshold", [1, 7, -1])
def test_net_benefit_is_null_at_a_threshold_that_is_no_probability(analyse, threshold):
    assert analyse(**RISKS | {"threshold": threshold}, panels=["decision"])["decision"]["net_benefit"] is None


def test_other_classes_columns_are_not_drawn_as_risks_of_this_one(analyse):
    drawn = analyse(**CLASSES, marker="M", panels=["decision_curve"])["decision_curve"]["markers"]
    assert [each["name"] for each in drawn] == ["M"]


def test_a_credit_score_where_lower_is_riskier_gives_the_approval_counted_by_hand(analyse):
    table = "score,bad,n\n500,1,30\n500,0,70\n600,1,15\n600,0,285\n700,1,5\n700,0,595\n"
    fields = {"table": table, "label_column": "bad", "count_column": "n", "direction": "lower", "threshold": 500}
    answer = analyse(**fields, panels=["summary", "gains", "approval"])
    assert (answer["approval"]["approved_share"], answer["approval"]["bad_rate"]["value"]) == (0.9, 20 / 900)
    assert [(row["last"], row["lift"]) for row in answer["gains"]["deciles"]] == pytest.approx(
        np.array([(500, 6), (600, 1), (700, 1 / 6)])
    )
    ks = answer["gains"]["ks"]
    # 30/50 − 70/950 equals 45/50 − 355/950, and the more sensitive cut-off leads.
    assert (ks["threshold"], ks["share"], ks["value"]) == (600, 0.4, answer["summary"]["ks"])


def test_the_combined_model_matches_statsmodels_on_the_complete_rows(analyse):
    data = frame(ASAH)
    data.loc[:4, "ndka"] = np.nan
    combined = analyse(**MODEL | {"table": data.to_csv(index=False)}, confidence=0.9, panels=["combined"])["combined"]
    rows = data.dropna()
    features = rows[MODEL["score_columns"]]
    fit = sm.Logit((rows["outcome"] == "Poor") * 1.0, sm.add_constant(features)).fit(disp=False)
    assert combined["n"] == 108
    for name in features:
        expected = np.array([fit.params[name], *fit.conf_int(0.1).loc[name]])
        assert list(combined["coefficients"][name].values()) == pytest.approx(expected, rel=1e-5)
        assert list(combined["odds_ratios"][name].values()) == pytest.approx(np.exp(expected), rel=1e-5)
        assert combined["odds_ratios_per_sd"][name]["value"] == pytest.approx(
            np.exp(expected[0] * features[name].std())
        )
        assert combined["p_values"][name] == pytest.approx(fit.pvalues[name], rel=1e-5)


def test_the_asah_model_loses_its_optimism_and_the_seed_decides_the_last_digits(analyse):
    first, other = (analyse(**FITTED, seed=seed, panels=["combined"])["combined"] for seed in (1, 2))
    assert (first["auc"], first["brier"]) == pytest.approx((0.775, 0.174), abs=5e-4)
    assert first["corrected_auc"] != other["corrected_auc"]
    assert (first["corrected_auc"], other["corrected_auc"]) == pytest.approx((0.757, 0.757), abs=0.004)


@pytest.mark.parametrize(
    ("table", "code", "named"),
    [
        ("y,A,B\n0,1,5\n0,2,3\n0,3,6\n1,4,2\n1,5,7\n1,6,4", "separation", "separate"),
        ("y,A,B\n0,0,5\n1,0,3\n0,0,2\n1,0,6\n1,1,7\n1,1,4", "separation", "separate"),
        ("y,A,B\n0,1,3\n1,2,5\n0,3,7\n1,4,9\n0,5,11", "collinear", "“B”"),
    ],
)
def test_a_model_that_cannot_be_fitted_is_refused_with_its_reason(analyse, table, code, named):
    error = analyse(422, table=table, label_column="y", score_columns=["A", "B"], panels=["combined"])["error"]
    assert error["code"] == code
    assert named in error["message"]


def test_swapping_the_models_mirrors_the_reclassification(analyse):
    forward = analyse(**RISKS, panels=["reclassification"])["reclassification"]
    back = analyse(**RISKS, new_marker="simple", panels=["reclassification"])["reclassification"]
    assert (forward["positives"]["up"], forward["positives"]["down"]) == (11, 2)
    assert (back["old"], back["positives"]["up"], back["positives"]["down"]) == ("risk", 2, 11)
    assert back["idi"] == -forward["idi"]


def test_reclassification_uses_the_rows_that_have_both_risks(analyse):
    table = "y,a,b\n1,0.2,0.7\n1,0.1,\n0,,0.9\n0,0.6,0.3\n,0.1,0.9\n"
    moved = analyse(table=table, score_columns=["a", "b"], panels=["reclassification"])["reclassification"]
    assert (moved["n"], moved["positives"]["up"], moved["negatives"]["down"]) == (2, 1, 1)
    assert moved["idi"] == pytest.approx(0.8)


def test_reclassification_to_the_combined_marker_has_no_intervals(analyse):
    moved = analyse(**RISKS, combine=True, new_marker="combined", panels=["reclassification"])["reclassification"]
    assert moved["apparent"]
    assert (moved["idi_estimate"]["low"], moved["positives"]["net"]["low"]) == (None, None)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"old_marker": "glu", "panels": ["reclassification"]}, "old_marker"),
        ({"score_columns": ["risk"], "panels": ["reclassification"]}, "score_columns"),
        ({"panels": ["multiclass"]}, "score_columns"),
    ],
)
def test_a_panel_that_lacks_its_markers_names_the_field(analyse, change, field):
    error = analyse(422, **RISKS | change)["error"]
    assert (error["code"], error["field"]) == ("invalid_option", field)


def test_multiclass_matches_scikit_learn_in_any_column_order(analyse):
    data, names = frame(HPC), ["F", "L", "M", "VF"]
    found = analyse(**CLASSES | {"score_columns": ["L", "VF", "M", "F"]}, panels=["multiclass"])["multiclass"]
    aucs = roc_auc_score(data["obs"], data[names], multi_class="ovr", average=None)
    assert [found["classes"][name]["auc"] for name in names] == pytest.approx(aucs)
    assert found["hand_till"] == pytest.approx(roc_auc_score(data["obs"], data[names], multi_class="ovo"))


@pytest.mark.parametrize("markers", [6, 30])
@pytest.mark.parametrize("multiclass", [False, True])
def test_no_panel_passes_300_kb_as_a_page_or_as_json(client, live, markers, multiclass):
    random, rows = np.random.default_rng(0), 6000
    names = [f"the risk from model number {index}" for index in range(markers)]
    labels = random.integers(0, markers if multiclass else 2, rows)
    signal = np.eye(markers)[labels] if multiclass else labels[:, None]
    data = pd.DataFrame(random.beta(2 + signal / 2, 3, (rows, markers)), columns=names)
    data["y"] = np.array(names)[labels] if multiclass else labels
    fields = {"table": data.to_csv(index=False), "label_column": "y", "score_columns": names, "replicates": 100}
    html = live(fields)["html"]
    assert ("multiclass" if multiclass else "reclassification") in html
    answer = client.post("/api/v1/analysis", json=fields | {"panels": list(html)}).json
    sizes = {name: max(len(html[name].encode()), len(json.dumps(answer[name]))) for name in html}
    assert {name: size for name, size in sizes.items() if size > 300_000} == {}
