"""Makes the model page's example: a small network that predicts default on made-up loans, and its test table.

Run it with the packages of requirements/model.txt.
"""

from pathlib import Path

import numpy as np
import onnx
import pandas as pd
from skl2onnx import to_onnx
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

FOLDER = Path(__file__).parent.parent / "static" / "model"


def loans(rows: int, random: np.random.Generator) -> pd.DataFrame:
    income = random.lognormal(10.6, 0.4, rows).round(-2).astype(int)
    debt_ratio = random.beta(2, 4, rows).round(2)
    late_payments = random.poisson(0.7, rows)
    years_employed = random.gamma(2, 3, rows).round(1)
    log_odds = -2.4 - 1.4 * np.log(income / 40_000) + 4 * debt_ratio + 0.8 * late_payments - 0.12 * years_employed
    return pd.DataFrame(
        {
            "income": income,
            "debt_ratio": debt_ratio,
            "late_payments": late_payments,
            "years_employed": years_employed,
            "label": (random.logistic(size=rows) < log_odds).astype(int),
        }
    )


def main() -> None:
    random = np.random.default_rng(1)
    train, test = loans(2000, random), loans(300, random)
    features = train.drop(columns="label").to_numpy(np.float32)
    model = make_pipeline(StandardScaler(), MLPClassifier([6], max_iter=1000, random_state=1))
    model.fit(features, train["label"])
    onnx.save(to_onnx(model, features[:1], name="loans"), FOLDER / "example.onnx")
    test.to_csv(FOLDER / "example.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
