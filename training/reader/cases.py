"""One decision to learn or to score, and the labelled files that hold them."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

DATA = Path(__file__).parents[1] / "data"
# Neither is trained on. The threshold is chosen on the calibration apps, and the test apps are only scored.
TEST_APPS = {"node-red", "syncthing", "wagtail"}
CALIBRATION_APPS = {"helpdesk", "otterwiki", "postfixadmin"}

Control = dict[str, Any]  # as on the wire
UNKNOWN = "\0"  # the request holds a value, but the label does not say which words
UNSAID = ""  # the request names a field or a list, and no value for it


@dataclass
class Past:
    """An action that was taken. `state` is what it left a toggle in, and `value` is from the user's own words."""

    role: str
    name: str
    within: list[str] = field(default_factory=list)
    filled: bool = False
    state: bool | None = None
    value: str = ""


@dataclass(frozen=True)
class Answer:
    verb: str  # act, show, done or none
    target: str = ""
    value: str | None = None
    behind: str | None = None


@dataclass
class Case:
    goal: str
    view: str
    controls: list[Control]
    answers: list[Answer]  # every acceptable one, the best first
    history: list[Past] = field(default_factory=list)
    action: str = "click"
    kind: str = ""
    app: str = ""
    screen: str = ""
    subject: str | None = UNKNOWN  # the words that name the record that it is about


def label(control: Control) -> str:
    return str(control.get("name") or control.get("hint", ""))


def past(control: Control, **more: Any) -> Past:
    return Past(control["role"], label(control), control.get("within", []), bool(control.get("editable")), **more)


def read_answers(text: str) -> list[Answer]:
    targets, _, value = text.partition("=")
    targets = targets.rstrip("| ")
    if targets in ("done", "none"):
        return [Answer(targets)]
    return [Answer("act", target, value or None) for target in targets.split()]


def read_screens(data: Path) -> dict[str, dict[str, Any]]:
    return {
        path.stem: {screen["screen"]: screen for screen in map(json.loads, path.read_text().splitlines())}
        for path in sorted((data / "screens").glob("*.jsonl"))
    }


def read_requests(data: Path) -> list[Case]:
    """The format is in `data/README.md`."""
    cases = []
    screens = read_screens(data)
    for path in sorted((data / "requests").glob("*.txt")):
        app = path.stem
        for line in path.read_text().splitlines():
            if line.startswith("@"):
                screen = screens[app][line[1:].strip()]
            elif line.strip() and not line.startswith("#"):
                cases.append(read_request(line, app, screen))
    return cases


def read_request(line: str, app: str, screen: dict[str, Any]) -> Case:
    kind, goal, answers, *situation = (part.strip() for part in line.split(" | "))
    case = Case(
        goal, screen["context"]["view"], [dict(control) for control in screen["controls"]], read_answers(answers)
    )
    case.action, case.kind, case.app, case.screen = "fill" if kind == "fill" else "click", kind, app, screen["screen"]
    for entry in filter(None, map(str.strip, ";".join(situation).split(";"))):
        apply(case, entry)
    return case


def apply(case: Case, entry: str) -> None:
    control = next((control for control in case.controls if control["id"] == entry.lstrip("+-")), None)
    if control is None:
        role, _, name = entry.partition(": ")
        case.history.append(Past(role, name, filled=role in ("textbox", "searchbox", "spinbutton")))
    elif entry[0] in "+-":
        states = [key for key in ("checked", "pressed", "selected", "expanded") if key in control]
        control[states[0] if states else "selected" if control["role"] == "tab" else "current"] = entry[0] == "+"
    else:
        case.history.append(past(control))
