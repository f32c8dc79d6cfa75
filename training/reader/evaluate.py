"""Scores the reader on the test apps, at the threshold that the calibration apps give."""

import argparse
from pathlib import Path

from . import checkpoint
from .cases import CALIBRATION_APPS, DATA, TEST_APPS, label, read_requests
from .encoder import TOP_LAYERS
from .score import BUDGET, Result, calibrate, judge, predict, tally, tally_by_kind


def describe(result: Result) -> str:
    case, best = result.case, result.guesses[0]
    names = {control["id"]: label(control) for control in case.controls}
    given, *wanted = (
        " ".join(filter(None, (answer.verb, names.get(answer.target), answer.value and f"= {answer.value}")))
        for answer in (best.answer, *case.answers)
    )
    return f"{case.app} {case.kind} {case.goal!r}: {given} at {best.confidence:.2f}, expected {' or '.join(wanted)}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/evaluate-reader", description=__doc__)
    parser.add_argument("weights", type=Path, nargs="?", default=checkpoint.COMMITTED)
    parser.add_argument("-v", "--verbose", action="store_true", help="list every miss on the calibration apps")
    parser.add_argument("--budget", type=int, default=BUDGET, help="the most tokens for a screen's controls")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--top-layers", type=Path, default=TOP_LAYERS)
    given = parser.parse_args()

    reader, packer, progress = checkpoint.load(given.weights, given.top_layers)
    cases = read_requests(given.data)
    calibration, test = (
        predict(reader, packer.pack([case for case in cases if case.app in apps], given.budget))
        for apps in (CALIBRATION_APPS, TEST_APPS)
    )
    threshold = calibrate(calibration)
    for result in calibration if given.verbose else []:
        if not judge(result, threshold).right:
            print(describe(result))
    print(f"after {progress.cases} cases, at a threshold of {threshold}")
    print(f"{'calibration':12} {tally(calibration, threshold)}")
    for kind, figures in (tally_by_kind(test, threshold) | {"all": tally(test, threshold)}).items():
        print(f"{kind:12} {figures}")


if __name__ == "__main__":
    main()
