"""The cut-off, bootstrap and comparison panels, through the API and as the page gets them."""

import json
import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from app.panels import TABS
from app.stats import resampling
from tests.stats.inference_cases import FROM_R, awkward

ASAH = {"example": "asah-table"}
NAMES = [panel.name for tab in TABS if tab.name in ("cutoffs", "bootstrap", "compare") for panel in tab.panels]


@pytest.fixture
def live(client):
    """The HTML of each panel, none of which may refuse."""

    def fetch(**fields):
        answer = json.loads(client.post("/live", json={"svg": 1, **fields}).text.splitlines()[-1])
        assert answer.get("panel_problems") == {}, answer
        return answer["html"]

    return fetch


def words(html):
    return " ".join(unescape(re.sub(r"<script.*?</script>|<.*?>", " ", html, flags=re.DOTALL)).split())


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def test_the_five_goals_give_their_own_rules(analyse):
    found = analyse(example="pima", score_columns="bmi", cost_fn=5, panels="cutoffs")["cutoffs"]
    assert {goal: (rule["threshold"], rule["tp"], rule["fp"]) for goal, rule in found.items()} == {
        "youden": (30.3, 89, 117),
        "topleft": (32.3, 79, 99),
        "min_sensitivity": (28.2, 99, 150),
        "min_specificity": (40.9, 29, 17),
        "cost": (25.5, 109, 180),
    }
    assert found["cost"]["mean_cost"] == pytest.approx(180 / 332)


def test_a_goal_reads_as_a_usable_rule_in_the_users_own_class_names(live):
    text = words(live(**ASAH, panels="cutoffs")["cutoffs"])
    assert "s100b ≥ 0.08 Use 37 of 41 found 90.2% (77.5%–96.1%) 16 of 72 cleared" in text
    assert "Cost of missing one “Poor”" in text


def test_the_page_says_when_the_cheapest_rule_ignores_the_score(analyse, live):
    inverted = {"labels": "1 0 1 0", "scores": "1 2 3 4", "panels": "cutoffs"}
    assert analyse(**inverted, prevalence=0.01)["cutoffs"]["cost"]["threshold"] is None
    assert "Least cost Call no one positive" in words(live(**inverted, prevalence=0.01)["cutoffs"])
    assert "Least cost Call everyone positive" in words(live(**inverted, cost_fn=10)["cutoffs"])


@pytest.mark.parametrize("typed", ["0.05 0.1 0.2 0.4 0.6", "0.05, 0.1, 0.2, 0.4, 0.6", "0,05; 0,1; 0,2; 0,4; 0,6"])
def test_listed_thresholds_get_their_counts(analyse, typed):
    rows = analyse(**ASAH, thresholds=typed, panels="thresholds")["thresholds"]["rows"]
    expected = [(40, 1, 67, 5), (34, 7, 44, 28), (26, 15, 14, 58), (17, 24, 8, 64), (9, 32, 0, 72)]
    assert [(row["tp"], row["fn"], row["fp"], row["tn"]) for row in rows] == expected


def test_a_prevalence_gives_mercaldos_intervals_and_the_result_per_thousand(analyse):
    found = analyse(**ASAH, threshold=0.08, prevalence="10%", panels="prevalence")["prevalence"]
    assert found["ppv"] == pytest.approx({"value": 0.1141975309, "low": 0.0990474754, "high": 0.1313271183})
    assert found["per_1000"] == pytest.approx({"tp": 3700 / 41, "fn": 400 / 41, "fp": 700, "tn": 200})
    assert {"prevalence": 0.1, "ppv": found["ppv"], "npv": found["npv"]} in found["curve"]


@pytest.mark.parametrize(
    ("prevalence", "shown"),
    [(0.1, "Poor 90 10 100 Good 700 200 900 All 790 210 1,000"), (0.0005, "Poor 0.45 0.05 0.50 Good 777.39 222.11")],
)
def test_people_are_whole_unless_a_class_is_too_rare_for_that(live, prevalence, shown):
    assert shown in words(live(**ASAH, threshold=0.08, prevalence=prevalence, panels="prevalence")["prevalence"])


def test_a_rare_call_is_not_rounded_to_no_one(live):
    assert "Poor 0.49 19.51 20.00" in words(
        live(**ASAH, threshold=2, prevalence=0.02, panels="prevalence")["prevalence"]
    )


def test_the_bootstrap_is_repeatable_and_shows_the_optimism_of_youdens_cut_off(analyse):
    found, again, other = (analyse(**ASAH, seed=seed, panels="bootstrap")["bootstrap"] for seed in (1, 1, 2))
    assert found == again != other
    assert (found["auc"]["low"], found["auc"]["high"]) == pytest.approx(FROM_R["bootstrap"][0]["auc"], abs=0.012)
    cutoff = found["cutoff"]
    assert (cutoff["in_bag"]["j"], cutoff["out_of_bag"]["j"]) == pytest.approx((0.45, 0.36), abs=0.015)
    assert cutoff["low"] < found["apparent"]["threshold"] == 0.22 < cutoff["high"]


def test_the_bootstrap_tests_the_goal_asked_for(analyse):
    found = analyse(**ASAH, bootstrap_rule="min_sensitivity", min_sensitivity=0.95, panels="bootstrap")["bootstrap"]
    assert found["cutoff"]["in_bag"]["sensitivity"] >= 0.95 > found["cutoff"]["out_of_bag"]["sensitivity"]


@pytest.mark.parametrize("name", ["bootstrap", "partial"])
def test_the_answer_says_where_the_bound_cut_the_resamples(analyse, live, monkeypatch, name):
    monkeypatch.setattr(resampling, "MAX_WORK", 113 * 150)
    fields = {**ASAH, "replicates": 1234, "panels": name}
    found = analyse(**fields)[name]
    assert (found["replicates"], found["requested_replicates"]) == (150, 1234)
    assert "Resamples drawn: 150 of the 1,234 asked for" in words(live(**fields)[name])


def test_an_interval_of_no_width_is_explained(live):
    html = live(labels="0 0 1 1", scores="1 2 3 4", panels="bootstrap")["bootstrap"]
    assert "the bootstrap cannot show its uncertainty" in words(html)


@pytest.mark.parametrize(("axis", "start", "end"), [("specificity", 0.6, 0.85), ("sensitivity", 0.93, 0.5)])
@pytest.mark.parametrize("marker", ["s100b", "wfns"])
def test_the_shading_has_the_partial_area(analyse, live, axis, start, end, marker):
    fields = {**ASAH, "marker": marker, "partial_axis": axis, "partial_from": start, "partial_to": end}
    figure = re.search(r'<script type="application/json">(.*?)</script>', live(**fields, panels="partial")["partial"])
    (shading,) = (trace for trace in json.loads(figure[1])["data"] if trace.get("fill") == "toself")
    x, y = np.array([shading["x"], shading["y"]])
    shoelace = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    assert shoelace == pytest.approx(analyse(**fields, panels="partial")["partial"]["area"], abs=2e-4)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"panels": "partial", "partial_from": 1}, "partial_from"),
        ({"panels": "compare", "score_columns": "s100b"}, "score_columns"),
        ({"panels": "groups"}, "group_column"),
    ],
)
def test_a_panel_that_cannot_be_computed_names_the_field(analyse, fields, field):
    error = analyse(422, **ASAH | fields)["error"]
    assert (error["code"], error["field"]) == ("invalid_option", field)


def test_markers_are_compared_in_pairs_and_without_the_combined_one(analyse):
    found = analyse(**ASAH, combine=True, panels="compare")["compare"]
    assert [marker["name"] for marker in found["markers"]] == ["s100b", "ndka", "wfns"]
    assert [(pair["a"], pair["b"]) for pair in found["pairs"]] == [
        ("s100b", "ndka"),
        ("s100b", "wfns"),
        ("ndka", "wfns"),
    ]
    assert (found["pairs"][1]["p"], found["pairs"][1]["p_holm"]) == pytest.approx((0.02717578223, 0.05435156446))


def test_a_pair_uses_the_rows_with_a_label_and_both_scores_and_each_markers_direction(analyse, live):
    table = (
        "y,A,B\n0,1.2,-14\n0,,-22\n0,2.8,-31\n0,3.9,\n0,2.1,-18\n0,4.6,-26\n,9,-1\n"
        "1,3.3,-29\n1,5.1,-20\n1,4.4,\n1,6.0,-35\n1,2.5,-16\n1,5.7,-41\n"
    )
    fields = {"table": table, "score_columns": ["A", "B"], "direction": ["higher", "lower"], "panels": "compare"}
    (pair,) = analyse(**fields)["compare"]["pairs"]
    assert (pair["n"], pair["difference"], pair["p"]) == pytest.approx((9, 0.15, 0.278598671837962))
    assert "Some scores are missing" in words(live(**fields)["compare"])


def test_subgroups_get_the_unpaired_test(analyse):
    found = analyse(**ASAH, group_column="gender", panels="groups")["groups"]
    assert [(row["name"], row["n"]) for row in found["rows"]] == [("Female", 71), ("Male", 42)]
    assert found["pairs"][0]["z"] == pytest.approx(FROM_R["unpaired_z"])


def test_subgroups_honour_counts_and_name_those_that_lack_a_class(analyse, live):
    random = np.random.default_rng(0)
    site = np.repeat(["west", "east", "", "north"], 20)
    y, score, n = np.arange(80) % 2, random.normal(size=80).round(1), random.integers(1, 9, 80)
    n[(site == "north") & (y == 0)] = 0
    fields = {"table": csv(y=y, score=score, n=n, site=site), "label_column": "y", "score_columns": "score"}
    fields |= {"count_column": "n", "group_column": "site", "direction": "lower", "panels": "groups"}
    found = analyse(**fields)["groups"]
    assert [row["name"] for row in found["rows"]] == ["east", "west"]
    for row in found["rows"]:
        own = site == row["name"]
        assert row["auc"] == pytest.approx(roc_auc_score(y[own], -score[own], sample_weight=n[own]))
    assert found["left_out"] == [{"name": "north", "positives": n[site == "north"].sum(), "negatives": 0}]
    assert found["ungrouped"] == n[site == ""].sum()
    assert "north" in words(live(**fields)["groups"])


def test_subgroups_that_all_lack_a_class_are_explained(live):
    fields = {"table": "y,s,g\n0,1,a\n0,2,a\n1,3,b\n1,4,b\n", "label_column": "y", "group_column": "g"}
    assert "A test needs two subgroups" in words(live(**fields, panels="groups")["groups"])


@pytest.mark.parametrize("seed", range(24))
def test_every_panel_draws_awkward_data(live, seed):
    labels, scores, counts, direction = awkward(seed)
    scores = [scores, scores * 1e306, scores * 1e-320, np.ones(len(scores)), np.copysign(np.inf, scores)][seed % 5]
    table = csv(y=labels * 1, a=scores, b=scores[::-1], n=counts * 10 ** (seed % 8), g=np.arange(len(labels)) % 3)
    fields = {
        "table": table,
        "label_column": "y",
        "score_columns": ["a", "b"],
        "count_column": "n",
        "group_column": "g",
    }
    goal = ["youden", "cost", "min_specificity"][seed % 3]
    html = live(**fields, direction=direction, bootstrap_rule=goal, thresholds="0 inf", replicates=100, panels=NAMES)
    assert list(html) == NAMES
    assert not re.search(r"\b(nan|None|inf)\b", words("".join(html.values())))


def test_no_panel_passes_300_kb_with_the_most_markers_and_groups(live):
    random, rows = np.random.default_rng(0), 4000
    y = random.random(rows) < 0.5
    markers = {f"{'маркер ' * 25}{index}": random.normal(y * index / 20).round(6) for index in range(30)}
    site = [f"{'больница ' * 20}{row % 100}" for row in range(rows)]
    fields = {"table": csv(y=y * 1, site=site, **markers), "label_column": "y", "group_column": "site"}
    html = live(**fields, score_columns=list(markers), thresholds=list(range(50)), replicates=100, panels=NAMES)
    assert {
        name: size for name in NAMES if (size := len(json.dumps(html[name], ensure_ascii=False).encode())) > 3e5
    } == {}
    assert "190 of 4,950" in words(html["groups"])
    assert "30 of 100" in words(html["groups"])
