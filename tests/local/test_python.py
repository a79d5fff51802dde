import inspect
import pickle
import subprocess
import sys
from typing import get_type_hints

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import app as roclab
from app.local.panel_types import PanelResults
from app.panels import PANELS
from app.stats import summarize
from tests.memory import peak
from tests.servers import ROOT

ASAH = ROOT / "app/data/examples/asah.csv"
S100B = 0.7313685636856369  # pROC


@pytest.fixture(scope="module")
def asah():
    return pd.read_csv(ASAH)


@pytest.fixture(scope="module")
def three(asah):
    return roclab.analyze(table=asah, label_column="outcome", score_columns=["s100b", "ndka", "wfns"])


@pytest.mark.parametrize("container", [list, tuple, np.array, pd.Series])
@pytest.mark.parametrize("as_label", [int, bool, float, lambda flag: "yes" if flag else "no"])
def test_any_sequence_gives_scikit_learns_auc(container, as_label):
    random = np.random.default_rng(0)
    truth = random.integers(0, 2, 200)
    scores = random.normal(truth).round(1)
    result = roclab.analyze(container([as_label(flag) for flag in truth]), container(scores.tolist()))
    assert result.summary.auc == pytest.approx(roc_auc_score(truth, scores), abs=1e-15)


def test_a_frame_a_path_and_an_open_file_are_the_same_data(asah):
    with ASAH.open("rb") as binary, ASAH.open() as text:
        ways = [{"table": asah}, {"labels": asah}, {"labels": ASAH}, {"labels": str(ASAH)}, {"file": ASAH}]
        ways += [{"file": binary}, {"file": text}, {"file": asah}, {"table": ASAH}, {"table": str(ASAH)}]
        aucs = [roclab.analyze(**way, label_column="outcome", score_columns="s100b").summary.auc for way in ways]
    assert aucs == [S100B] * 10


@pytest.mark.parametrize("positive", ["Poor", "Good"])
def test_predict_proba_gives_the_positive_class_its_own_column(asah, positive):
    model = LogisticRegression().fit(asah[["s100b", "age"]], asah.outcome)
    both = model.predict_proba(asah[["s100b", "age"]])
    expected = roc_auc_score(asah.outcome == positive, both[:, list(model.classes_).index(positive)])
    assert roclab.analyze(asah.outcome, both, positive=positive).summary.auc == pytest.approx(expected)
    assert expected > 0.7


def test_a_score_keeps_every_bit():
    low, high = 0.1 + 0.2, np.nextafter(0.1 + 0.2, 1)
    assert roclab.analyze([0, 1], [low, high]).summary.youden.threshold == high


def test_options_may_be_numpy_and_pandas_values(asah):
    columns, listed = asah.columns[-2:], np.array([0.1, 0.2])
    result = roclab.analyze(asah, label_column="outcome", score_columns=columns, thresholds=listed, seed=np.int64(3))
    assert [row.threshold for row in result.thresholds.rows] == [0.1, 0.2]
    for positive in (False, np.False_):
        assert roclab.analyze([True, False], [1, 2], positive=positive).summary.auc == 1


def test_changing_an_array_afterwards_changes_no_result():
    frame = pd.DataFrame({"y": [0, 0, 1, 1], "a": [1.0, 3, 2, 4], "b": [1.0, 2, 3, 4]})
    labels, scores = frame.y.to_numpy(copy=True), frame.a.to_numpy(copy=True)
    arrays, table = roclab.analyze(labels, scores), roclab.analyze(frame, label_column="y", score_columns=["a", "b"])
    labels[:], scores[:], frame.loc[:, "b"] = 0, np.nan, 0.0
    assert (arrays.data.excluded, table.compare.pairs[0].difference) == (0, -0.25)


def test_a_summary_of_long_arrays_holds_little_more_than_its_own_copy_of_the_scores():
    random = np.random.default_rng(0)
    labels, scores = (random.random(200_000) < 0.3).astype(int), random.random(200_000)
    roclab.analyze(labels, scores)  # loads the modules
    kernel = peak(summarize, labels, scores)[1]
    whole = peak(lambda: roclab.analyze(labels, scores).summary)[1]
    assert kernel < 23 * len(scores)
    assert whole - kernel < 11 * len(scores)


def test_a_panel_is_computed_once_and_only_when_it_is_asked_for(three):
    assert "bootstrap" not in vars(three)
    assert three.compare is three.compare
    assert three.compare.pairs[0].p == pytest.approx(0.1642952, abs=1e-7)  # pROC


def test_panels_and_keywords_can_be_discovered(three):
    assert {"summary", "compare", "figure", "data"} <= set(dir(three))
    assert "multiclass" not in dir(three)
    assert {"analyze", "Result"} <= set(dir(roclab))
    assert "label_column" in inspect.signature(roclab.analyze).parameters
    assert "ci_method: The AUC interval that is reported." in roclab.analyze.__doc__
    with pytest.raises(AttributeError, match="summary"):
        _ = three.sumary


def test_the_declared_types_are_the_panels_own():
    declared = get_type_hints(PanelResults)
    assert len(declared) > 20
    assert declared == {name: get_type_hints(PANELS[name].compute)["return"] for name in declared}


def test_the_repr_is_short_and_shows_what_was_left_out():
    text = repr(roclab.analyze([0, 0, 1, 1, 1], [0.1, 0.4, 0.35, 0.8, np.nan]))
    assert text.startswith("<Result: AUC 0.75 · 95% CI")
    assert "1 row was left out" in text
    assert len(text) < 300


def test_a_notebook_gets_the_numbers_and_the_curve_and_users_text_stays_text():
    html = roclab.analyze(["<i>", "<i>", "b", "b"], pd.Series([4, 2, 3, 1], name="<u>"), positive="<i>")._repr_html_()
    assert "<b>0.75</b>" in html
    assert "<svg" in html
    assert "<i>" not in html
    assert "<u>" not in html


def test_every_figure_and_table_comes_as_plotlys_and_pandas_own(three):
    (line,) = (trace for trace in three.figure("curve").data if "AUC 0.731" in trace.name)
    assert np.trapezoid(line.y, line.x) == pytest.approx(S100B, abs=1e-3)
    points = three.table("points")
    assert np.trapezoid(points["Sensitivity"], points["1 − specificity"]) == pytest.approx(S100B, abs=1e-12)
    assert list(three.table("compare.marker-aucs")["Marker"]) == ["s100b", "ndka", "wfns"]


@pytest.mark.parametrize("example", ["pima", "ratings", "four-classes"])
def test_every_chart_and_table_converts(example):
    result = roclab.analyze(example=example, replicates=100)
    for name in result.panels:
        panel, value = PANELS[name], getattr(result, name)
        for chart in panel.charts(value, result._analysis):
            assert result.figure(f"{name}.{chart.name}").data
        for table in panel.tables(value, result._analysis):
            assert len(result.table(f"{name}.{table.name}")) == len(table)


def test_a_saved_export_is_the_apis(client, tmp_path):
    result = roclab.analyze(example="asah", lang="ru", replicates=100)
    for name in ("report.html", "points.csv", "curve.svg", "script.R"):
        served = client.post(f"/api/v1/exports/{name}", json={"example": "asah", "lang": "ru", "replicates": 100})
        assert result.save(tmp_path / name).read_bytes() == served.data
    assert 'width="175mm"' in result.save("curve.svg", tmp_path / "wide.svg", figure_width="double").read_text()
    assert result.save(tmp_path / "new/paper.html").read_bytes() == (tmp_path / "report.html").read_bytes()


@pytest.mark.parametrize(("name", "to", "said"), [("roc.svg", "roc.svg", "curve.svg"), ("curve.svg", "f.png", "png")])
def test_a_file_that_cannot_be_what_its_name_says_is_not_written(three, tmp_path, name, to, said):
    with pytest.raises(roclab.AnalysisError, match=said):
        three.save(name, tmp_path / "new" / to)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("field", ["file", "cohort_file"])
def test_an_export_never_replaces_the_data(tmp_path, monkeypatch, field):
    (data := tmp_path / "data.csv").write_bytes(ASAH.read_bytes())
    result = roclab.analyze(**{"file": ASAH, field: data}, label_column="outcome", score_columns="s100b")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(roclab.AnalysisError, match="somewhere else"):
        result.save("data.csv")
    assert data.read_bytes() == ASAH.read_bytes()


@pytest.mark.parametrize(
    ("asking", "said"),
    [
        (lambda result: result.table("compare.pairs"), r"Choose from: .*compare\.marker-aucs"),
        (lambda result: result.table("curve"), "“curve” has no table"),
        (lambda result: result.figure("summary"), "“summary” has no figure"),
        (lambda result: result.figure("roc"), "The panels are: .*curve"),
    ],
)
def test_a_missing_table_or_figure_says_what_there_is(three, asking, said):
    with pytest.raises(roclab.AnalysisError, match=said):
        asking(three)


def test_a_result_can_be_pickled_and_asked_what_it_has(three):
    back = pickle.loads(pickle.dumps(three))
    assert back.to_dict(["summary", "compare"]) == three.to_dict("summary", "compare")
    assert (hasattr(back, "compare"), hasattr(back, "multiclass")) == (True, False)
    with pytest.raises(AttributeError, match=r"\.summary\.auc"):
        _ = back.auc


def test_a_headline_says_that_it_is_for_one_class_or_marker_of_several(three):
    classes = roclab.analyze(example="four-classes")
    for shown in (repr, roclab.Result._repr_html_):
        assert "“VF” against the rest. Classes: 4. For each, and their mean: .multiclass" in shown(classes)
        assert "“s100b” alone. Markers: 3. For all of them: .markers" in shown(three)
        assert "alone" not in shown(roclab.analyze(example="ten"))


@pytest.mark.parametrize(
    ("grades", "threshold", "called"),
    [
        ([6, 7, 8, 9], 7, 3),
        (["0", "1", "2", "3"], 2.0, 2),
        (["low", "mid", "high", "top"], "mid", 3),
        (["low", "mid", "high", "top"], 4, 1),
        ([30, 20, 15, 10], 15, 2),
        (["3", "4a", "4b", "5"], 3, 4),
        (["3", "4a", "4b", "5"], 3.0, 2),
    ],
)
def test_a_threshold_names_a_grade(grades, threshold, called):
    scores = pd.Categorical(grades, grades, ordered=True)
    result = roclab.analyze([0, 1, 0, 1], scores, threshold=threshold, thresholds=[threshold])
    for at in (result.threshold, result.thresholds.rows[0]):
        assert at.tp + at.fp == called
    best = roclab.analyze([0, 0, 1, 1], scores).summary.youden.threshold
    assert roclab.analyze([0, 0, 1, 1], scores, threshold=best).threshold.accuracy.value == 1


def test_a_number_far_from_every_rank_is_no_threshold_for_grades():
    bands = pd.cut([550, 620, 680, 720], [0, 600, 650, 700, 900])
    assert roclab.analyze([0, 1, 0, 1], bands, threshold=bands[3]).threshold.fn == 1
    with pytest.raises(roclab.AnalysisError, match="rank from 1"):
        roclab.analyze([0, 1, 0, 1], bands, threshold=650)


def test_float32_scores_meet_a_number_however_they_are_held():
    labels, scores = [0, 1, 1, 0], np.float32([0.1, 0.7, 0.7, 99.9])
    for held in (scores, list(scores), pd.Series(scores).astype("category")):
        at = roclab.analyze(labels, held, threshold=0.7, missing=99.9).threshold
        assert (at.tp, at.fp) == (2, 0)
    wide, narrow = (pd.DataFrame({"y": labels, "score": each}) for each in ([0.1, 0.7, 0.7, 0.2], scores))
    for threshold, called in ((0.7, 5), (0.1, 8)):
        at = roclab.analyze(wide, cohort_file=narrow, threshold=threshold).threshold
        assert at.tp + at.fp == called


@pytest.mark.parametrize("groups", [(True, False), (pd.Period("2020Q1"), pd.Period("2020Q2")), ("old", "new")])
def test_a_group_is_named_by_its_own_value_and_rows_without_one_are_counted(asah, groups):
    frame = asah.assign(part=[*groups] * 55 + [None, "NA", None])
    result = roclab.analyze(
        frame, label_column="outcome", score_columns="age", group_column="part", train_group=groups[0]
    )
    assert result.data.n == 58
    assert "For each group: .validation" in repr(result)
    assert "3 rows have no group" in repr(result)


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("dtype", ["float16", "float32", "Float32", "float64"])
def test_a_threshold_is_compared_at_the_scores_own_precision_as_in_numpy(dtype, direction):
    frame = pd.DataFrame({"y": [0, 1] * 5, "score": pd.Series(np.arange(10) / 10, dtype=dtype)})
    for threshold in (*(np.arange(10) / 10).tolist(), *map(float, frame.score)):
        scores = frame.score.to_numpy()
        expected = sum(scores >= threshold if direction == "higher" else scores <= threshold)
        for data in ((frame.y, frame.score), (frame,)):
            result = roclab.analyze(*data, direction=direction, threshold=threshold, thresholds=threshold)
            assert [at.tp + at.fp for at in (result.threshold, result.thresholds.rows[0])] == [expected] * 2


@pytest.mark.parametrize(
    ("labels", "keywords", "code", "answer"),
    [
        (["a", "b", "a"], {}, "positive_needed", "positive='b'"),
        (["a", "b", "c"], {}, "too_many_classes", "positive='c'"),
        ([0, 1, 0], {"confidence": 2}, "invalid_option", "`confidence`"),
        ([0, 1, 0], {"treshold": 2}, "invalid_option", "Did you mean `threshold`"),
        ([0, 1, 0], {"pos_label": 1}, "invalid_option", "Did you mean `positive`"),
        ([0, 1, 0], {"percent": True}, "invalid_option", "The markers whose scores are percentages"),
        ([0, 1, 0], {"file": ASAH}, "invalid_option", "“label_column” and “score_columns”"),
        (pd.DataFrame({"y": [0, 1, 0], "x": [1, 2, 3]}), {}, "unreadable", "Give a table as “table”"),
        ([0, 1], {}, "length_mismatch", "`scores`"),
        ([1, 1, 1], {}, "one_class", "`labels`"),
    ],
)
def test_a_refusal_is_a_value_error_that_names_its_keyword(labels, keywords, code, answer):
    with pytest.raises(ValueError, match=answer) as raised:
        roclab.analyze(labels, [1, 2, 3], **keywords)
    assert pickle.loads(pickle.dumps(raised.value)).code == code


def test_a_panel_that_does_not_apply_names_the_keyword_that_would_make_it():
    with pytest.raises(roclab.AnalysisError, match=r"percent=\['score'\]"):
        _ = roclab.analyze([0, 1, 0, 1], [10, 90, 60, 40]).calibration


def test_it_never_imports_flask(tmp_path):
    code = f"""
import sys, app
result = app.analyze(example="pima", replicates=100)
result.figure(), result.table(), result._repr_html_(), result.save({str(tmp_path / "report.html")!r})
print(sorted({{"flask", "werkzeug", "waitress", "sqlalchemy", "jinja2"}} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "['jinja2']\n"
