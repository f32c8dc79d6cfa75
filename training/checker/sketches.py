"""Cases from sketches of screens, in which each control stands beside its requests. `data/README.md` has the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from reader.cases import Answer, Case, Control, Past, past

SORTS: dict[str, Control] = {
    "link": {"role": "link"},
    "tab": {"role": "tab"},
    "menu": {"role": "button", "expanded": False},
    "button": {"role": "button"},
    "switch": {"role": "checkbox", "checked": False},
    "radio": {"role": "radio", "checked": False},
    "field": {"role": "textbox", "editable": True},
    "list": {"role": "combobox", "editable": True},
}
# How often the run has done the deed, has done another, has come by a link, and lacks the control.
DONE, MISLED, ARRIVED, ABSENT = 0.1, 0.03, 0.12, 0.04


@dataclass
class Sketch:
    view: str
    controls: list[Control] = field(default_factory=list)


@dataclass
class Ask:
    sketch: Sketch
    goal: str
    target: Control | None = None
    value: str | None = None
    wants_on: bool = True


def read_ask(text: str, sketch: Sketch, namesakes: list[Control]) -> Ask:
    """`namesakes` has the control in each row, or only itself."""
    row, text = text.split(":", 1) if len(namesakes) > 1 else ("1", text)
    target, text = namesakes[int(row) - 1], text.strip()
    if "options" in target:
        option, _, goal = text.removeprefix("{").partition("}")
        return Ask(sketch, goal.strip(), target, target["options"][target["options"].index(option)])
    if target.get("editable"):
        (value,) = re.findall(r"\[(.+)\]", text)
        return Ask(sketch, text.replace(f"[{value}]", value), target, value)
    return Ask(sketch, text.removeprefix("-").strip(), target, wants_on=not text.startswith("-"))


def add_controls(sketch: Sketch, head: str, places: list[list[str]]) -> list[Control]:
    sort, name = head.split(" ", 1)
    name, _, options = name.partition(" = ")
    own = SORTS[sort] | {"name": name} | ({"options": options.split("; ")} if sort == "list" else {})
    added = [own | {"id": f"c{len(sketch.controls) + at}", "within": within} for at, within in enumerate(places)]
    sketch.controls += added
    return added


def read_asks(path: Path) -> Iterator[Ask]:
    sketch, group, rows = Sketch(""), list[str](), list[str]()
    for line in filter(None, path.read_text().splitlines()):
        head, *texts = line.split(" | ")
        if line.startswith("@"):
            sketch, group, rows = Sketch(line[1:].strip()), [], []
        elif line.startswith("#"):
            group = [line[1:].strip()] if line[1:].strip() else []
        elif line.startswith("rows "):
            rows = line.removeprefix("rows ").split("; ")
        elif head == "none":
            yield from (Ask(sketch, text) for text in texts)
        else:
            places = [[row] for row in rows] if head.startswith("row ") else [group]
            namesakes = add_controls(sketch, head.removeprefix("row "), places)
            yield from (read_ask(text, sketch, namesakes) for text in texts)


def case_of(ask: Ask, chance: Random) -> Case:
    def as_found(control: Control) -> Control:
        is_on = not ask.wants_on if control is ask.target else chance.random() < 0.4
        return control | {"checked": is_on} if control["role"] == "checkbox" else control

    target, roll = ask.target, chance.random()
    answer = Answer("act", target["id"], ask.value) if target else Answer("none")
    case = Case(ask.goal, ask.sketch.view, list(map(as_found, ask.sketch.controls)), [answer], subject=None)
    others = [control for control in case.controls if not target or control["name"] != target["name"]]
    leads_on = not target or target["role"] in ("link", "tab") or "expanded" in target
    if target and not leads_on and roll < DONE:
        case.answers, case.history = [Answer("done")], [past(target)]
    elif others and DONE <= roll < DONE + MISLED:
        case.history = [past(chance.choice(others))]
    elif roll > 1 - ARRIVED:
        case.history = [Past("link", chance.choice([case.view, "Edit", "Settings"]))]
    elif not leads_on and chance.random() < ABSENT:
        case.controls, case.answers = others, [Answer("none")]
    return case


def cases(data: Path, chance: Random) -> Iterator[Case]:
    """Each request comes once before any comes again."""
    asks = [ask for path in sorted(data.glob("sketches/*.txt")) for ask in read_asks(path)]
    while True:
        yield from (case_of(ask, chance) for ask in chance.sample(asks, len(asks)))
