"""Learns how far to trust the reader and the ranker, from their opinions on apps that neither was trained on.

Each opinion is a few numbers on one possible answer, as `cases opinions` prints them. A logistic regression turns
those into a probability. The odds are then divided so that few answers above the decider's threshold are wrong.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from .encoder import Vector

WEIGHTS = Path(__file__).parents[2] / "crates/usher-reader/pair.json"
THRESHOLD_LOGIT = math.log(0.7 / 0.3)
# Of the answers that are taken. It overstates, since any step but the recorded one counts as wrong.
MAX_WRONG = {"act": 0.044, "done": 0.044}

Opinion = dict[str, Any]  # `features`, `isDone`, `isRight`, and `isCapped` if a rule keeps it under the threshold
Judge = dict[str, Any]  # `weights` and `caution`


def fit(opinions: list[Opinion], measures: str, looseness: float) -> Vector:
    regression = LogisticRegression(C=looseness, fit_intercept=False, max_iter=2000)
    return regression.fit([one[measures] for one in opinions], [one["isRight"] for one in opinions]).coef_[0]


def calibrate(
    cases: list[list[Opinion]], measures: str, looseness: float, max_wrong: dict[str, float]
) -> dict[str, Judge]:
    """A judge of the opinions' `measures` for `act`, and one for `done` if there are such opinions."""
    opinions = [opinion for case in cases for opinion in case]
    weights = {
        is_done: fit([opinion for opinion in opinions if opinion["isDone"] == is_done], measures, looseness)
        for is_done in sorted({opinion["isDone"] for opinion in opinions})
    }

    def logit(opinion: Opinion) -> float:
        return -math.inf if opinion["isCapped"] else float(weights[opinion["isDone"]] @ opinion[measures])

    tops = sorted((max(case, key=logit) for case in cases if case), key=logit, reverse=True)

    def judge(is_done: bool) -> Judge:
        ranked, most = [top for top in tops if top["isDone"] == is_done], max_wrong["done" if is_done else "act"]
        wrong = np.cumsum([not top["isRight"] for top in ranked])
        last = np.flatnonzero(wrong <= most * np.arange(1, len(ranked) + 1))[-1]
        print(f"of {len(cases)} cases, {last + 1} are {'done' if is_done else 'acted on'}, {wrong[last]} wrongly")
        caution = max(0, logit(ranked[last]) - THRESHOLD_LOGIT)
        return {"weights": np.round(weights[is_done], 4).tolist(), "caution": round(caution, 4)}

    return {"done" if is_done else "act": judge(is_done) for is_done in weights}


if __name__ == "__main__":
    judges = calibrate([json.loads(line) for line in sys.stdin], "features", 0.04, MAX_WRONG)
    WEIGHTS.write_text(json.dumps(judges) + "\n")
