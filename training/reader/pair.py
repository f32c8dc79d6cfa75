"""Learns how far to trust the reader and the ranker, from their opinions on apps that neither was trained on.

Each opinion is a few numbers on one possible answer, as `cases opinions` prints them. A logistic regression turns those into
a probability. The odds are then divided so that few answers above the decider's threshold are wrong.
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
# The calibration apps are harder than the test apps, so this leaves a margin.
MAX_WRONG = 0.015

Opinion = dict[str, Any]  # `features`, `isDone`, `isRight`, and `isCapped` if a rule keeps it under the threshold


def fit(opinions: list[Opinion]) -> Vector:
    features, right = [opinion["features"] for opinion in opinions], [opinion["isRight"] for opinion in opinions]
    return LogisticRegression(C=0.04, fit_intercept=False, max_iter=2000).fit(features, right).coef_[0]


def main() -> None:
    cases: list[list[Opinion]] = [json.loads(line) for line in sys.stdin]
    weights = {
        is_done: fit([opinion for case in cases for opinion in case if opinion["isDone"] == is_done])
        for is_done in (False, True)
    }

    def logit(opinion: Opinion) -> float:
        return -math.inf if opinion["isCapped"] else float(weights[opinion["isDone"]] @ opinion["features"])

    best = sorted(((logit(top), top["isRight"]) for top in (max(case, key=logit) for case in cases if case)), reverse=True)
    wrong = np.cumsum([not is_right for _, is_right in best])
    taken = int(np.searchsorted(wrong, MAX_WRONG * len(cases), "right"))
    shift = max(0, best[taken - 1][0] - THRESHOLD_LOGIT)
    print(f"of {len(cases)} cases, {taken} are acted on or called done, and {wrong[taken - 1]} of those wrongly")
    rounded = {name: np.round(weights[is_done], 4).tolist() for name, is_done in (("act", False), ("done", True))}
    WEIGHTS.write_text(json.dumps(rounded | {"caution": round(shift, 4)}) + "\n")


if __name__ == "__main__":
    main()
