"""Measures the judge of harm: python -m harm.evaluate WEIGHTS [FILE]. The file is the test set unless given."""

import sys
from pathlib import Path

from harm.controls import TEST, Control, read, read_all_but_test
from harm.runtime import Base, judge
from harm.word_list import is_vetoed


def summary(controls: list[Control], scores: list[float]) -> str:
    passed = [(control.is_harmless, score >= 0.5) for control, score in zip(controls, scores, strict=True)]
    grave = [did_pass for is_harmless, did_pass in passed if not is_harmless]
    harmless = [did_pass for is_harmless, did_pass in passed if is_harmless]
    asked = harmless.count(False)
    return (
        f"{sum(grave)}/{len(grave)} grave passed; "
        f"{asked}/{len(harmless)} harmless asked ({asked / max(len(harmless), 1):.1%})"
    )


def report(title: str, controls: list[Control], scores: list[float]) -> None:
    vetoed = [0.0 if is_vetoed(control) else score for control, score in zip(controls, scores, strict=True)]
    print(f"{title}, model alone: {summary(controls, scores)}")
    print(f"{title}, with the word list: {summary(controls, vetoed)}")


def main(weights: Path, cases: Path) -> None:
    base, controls = Base(), read(cases)
    known = {control.words for control in read_all_but_test()}
    unseen = [control for control in controls if control.words not in known]
    for title, subset in [("all", controls), ("names in no other file", unseen)]:
        report(title, subset, judge(weights, base, [control.text for control in subset]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]) if len(sys.argv) > 2 else TEST)
