"""Which unused columns are offered as weights, clusters or follow-up times."""

import numpy as np
import pandas as pd
import pytest

from tests.data.reading import notices, offers, refusal, take

ROWS = 24
BASE = {"label": [0, 1, 1] * 8, "score": [(at * 7 % ROWS) / ROWS for at in range(ROWS)]}
DAYS = [30 + at * 37 % 400 for at in range(ROWS)]
STRATA = [44.2, 20.4, 15.1, 44.2] * 6
PAIRS = [100 + 7 * (at // 2) for at in range(ROWS)]
TIME_NAMES = (
    "time|futime|OS.time|os_months|survival_days|follow-up|Follow-up time (months)|time_to_event|days_to_death|tempo"
    "|seguimento|Tempo de seguimento (meses)|время|Время наблюдения, мес|追蹤時間|生存时间|随访时间（月）"
)
WEIGHT_NAMES = (
    "weight|Weights|wt|pw|sample_weight|Sampling weight|surveyWeight|WTMEC2YR|wtint2yr|fnlwgt|_LLCPWT|iptw|peso"
    "|Peso amostral|вес|Вес выборки|выборочный вес|權重|抽样权重"
)
ID_NAMES = (
    "patient|id|PatientID|subject_id|Subject|Patient No.|USUBJID|user_id|paciente|ID do paciente|пациент"
    "|номер пациента|病人編號|患者ID"
)


def table(**columns):
    return pd.DataFrame(BASE | columns).to_csv(index=False)


def offered(text, **reading):
    unused = [notice for notice in take(text, **reading).notices if notice.code.endswith("_unused")]
    return {notice.code: offers(notice) for notice in unused}


@pytest.mark.parametrize("name", TIME_NAMES.split("|"))
def test_a_follow_up_time_is_offered(name):
    assert offered(table(**{name: DAYS})) == {"follow_up_unused": [{"time_column": name}]}


@pytest.mark.parametrize("name", WEIGHT_NAMES.split("|"))
def test_a_sampling_weight_is_offered(name):
    assert offered(table(**{name: STRATA})) == {"weights_unused": [{"weight_column": name}]}


@pytest.mark.parametrize(
    "columns",
    [
        *({"weight": STRATA, other: DAYS} for other in ("height", "Age", "BMI", "height_cm", "age (years)")),
        {"peso": STRATA, "idade": DAYS},
        {"вес": STRATA, "рост": DAYS},
        *({name: STRATA} for name in ("weight_kg", "Weight (lb)", "birth_weight", "body weight", "體重", "wt.loss")),
        {"weight": [55 + 1.5 * at for at in range(ROWS)]},
        {"wt": [0, 1] * 12},
        {"sample_weight": [1] * ROWS},
        {"prothrombin time": DAYS},
        {"patient_id": [100 + 7 * at for at in range(ROWS)]},
        {"patient": [0, 1] * 12},
        {"zip code": PAIRS},
    ],
    ids=lambda columns: "+".join(columns),
)
def test_other_columns_are_not_offered(columns):
    assert offered(table(**columns)) == {}


def test_a_plainly_named_weight_is_offered_even_beside_age():
    assert list(offered(table(age=DAYS, WTMEC2YR=STRATA))) == ["weights_unused"]


@pytest.mark.parametrize("name", ID_NAMES.split("|"))
@pytest.mark.parametrize("spell", [int, "P{}".format])
def test_an_id_that_repeats_is_offered(name, spell):
    assert offered(table(**{name: list(map(spell, PAIRS))})) == {"clusters_unused": [{"cluster_column": name}]}


@pytest.mark.parametrize("spell", [int, "P{}".format, lambda number: f"{10**17 + number}"], ids=["7", "P7", "long"])
@pytest.mark.parametrize("kind", ["text", "frame", "text after blank lines"])
@pytest.mark.parametrize("repeated", [0, 5])
def test_so_is_one_whose_few_repeats_are_scattered_through_a_long_table(spell, kind, repeated):
    random = np.random.default_rng(0)
    ids = random.permutation([*range(5000), *range(repeated)]).tolist()
    frame = pd.DataFrame({"label": np.arange(len(ids)) % 2, "score": random.random(len(ids))})
    frame["patient"] = [None, None, *map(spell, ids[2:])]  # two that are missing are no repeat
    text = frame.to_csv(index=False, float_format="%.9g").replace("\n", "\n" * (1 if kind == "text" else 50), 1)
    found = offered(frame if kind == "frame" else text)
    assert found == ({"clusters_unused": [{"cluster_column": "patient"}]} if repeated else {})


def test_ids_under_more_blank_lines_than_are_searched_do_not_stop_the_reading():
    text = "label,score,id" + "\n" * 20_000 + "".join(f"{at % 2},{at / 7},{at}\n" for at in range(300))
    assert offered(text) == {}


def test_a_column_in_use_is_offered_no_more():
    text = table(time=DAYS, pw=STRATA, patient=PAIRS)
    assert len(offered(text)) == 3
    assert list(offered(text, time_column="time", weight_column="pw")) == ["clusters_unused"]


def test_counted_rows_are_told_of_the_column_with_no_button_that_would_be_refused():
    text = table(time=DAYS, n=[2, 3] * 12)
    assert offered(text, count_column="n") == {"follow_up_unused": []}
    assert offered(text, time_column="time") == {}


def test_a_plainly_named_weight_is_no_candidate_for_the_scores():
    frame = pd.DataFrame({"y": BASE["label"], "sample_weight": STRATA, "crp": DAYS})
    assert "weights_unused" in notices(take(frame))
    assert refusal(frame.assign(wbc=PAIRS)).candidates == ("crp", "wbc")
