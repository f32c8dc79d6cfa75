"""Prints the steps of the recorded tasks as cases: python -m reader.steps training|calibration"""

import json
import sys

from .cases import CALIBRATION_APPS, DATA, Case
from .runs import each_step, read_runs
from .wire import labelled


def steps(of_calibration_apps: bool) -> list[Case]:
    runs = [run for run in read_runs(DATA) if (run.app in CALIBRATION_APPS) == of_calibration_apps]
    return [case for run in runs for case in each_step(run)]


if __name__ == "__main__":
    for at, case in enumerate(steps(sys.argv[1] == "calibration")):
        print(json.dumps(labelled(case, f"{case.app}:{at}")))
