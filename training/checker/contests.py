"""Endless supplies of contests: a request with the deed that it asks for, if there is one, and some that come close."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from listener.messages import lines
from listener.questions import screens
from reader.cases import CALIBRATION_APPS, DATA, TEST_APPS, UNKNOWN, Case, Control, label, past
from reader.encoder import TOP_LAYERS, WIDTH, Gist, SentenceEncoder, load_tokenizer, load_weights
from reader.records import about_records
from reader.supply import JOINTS, Supply
from reader.wishes import one

from . import sketches, wording
from .slips import slips, stray_value

# So many cases are embedded at once.
CHUNK = 1500
# For each case, so many requests of two parts are added, and so many that go by a row's position are tried.
JOINED, RANKED = 0.04, 0.15
ENDS = [("last", -1), ("last", -1), ("top", 0), ("bottom", -1)]


@dataclass
class Contest:
    """Each entry is a request and a deed."""

    right: tuple[str, str] | None
    wrong: list[tuple[str, str]]

    @property
    def entries(self) -> list[tuple[str, str]]:
        return [self.right, *self.wrong] if self.right else self.wrong


def stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{3,}", text.lower())}


def place_of(control: Control) -> tuple[str, ...]:
    return label(control), *control.get("within", [])


def rivals(case: Case, gist: Gist, encoder: SentenceEncoder, chance: Random) -> list[Control]:
    """The wrong controls, from the one that the other models are likeliest to favour."""
    targets, said = {answer.target for answer in case.answers}, stems(case.goal)
    right = {place_of(control) for control in case.controls if control["id"] in targets}

    def likeness(control: Control) -> float:
        meaning = encoder.labels[label(control)][:WIDTH]
        is_a_route = control["role"] in ("link", "tab") or "expanded" in control
        cosine = max(meaning @ gist.meaning, meaning @ gist.menu - 0.05 if is_a_route else 0)
        shared = 0.08 * len(said & stems(label(control))) + 0.04 * len(said & stems(place_of(control)[-1]))
        return float(cosine) + shared + chance.gauss(0, 0.04)

    usable = (control for control in case.controls if label(control) and not control.get("disabled"))
    return sorted((control for control in usable if place_of(control) not in right), key=likeness, reverse=True)


def on_a_screen(case: Case, others: list[Control], chance: Random) -> Contest:
    def entry(control: Control, value: str | None) -> tuple[str, str]:
        return case.goal, wording.deed(control, value, case)

    answer, stop = chance.choice(case.answers), (case.goal, wording.stop(case))
    target = next((control for control in case.controls if control["id"] == answer.target), None)
    value = answer.value if answer.value != UNKNOWN else None
    right, wrong = stop if answer.verb == "done" and case.history else None, []
    if target and answer.verb == "act":
        right = case.goal, drawn_list(target, value, case, chance) or wording.deed(target, value, case)
        wrong = [entry(*slip) for slip in slips(target, value, case.goal, chance)]
    if case.history and answer.verb != "done" and chance.random() < 0.45:
        wrong.insert(0, stop)
    # A rival may serve a later part.
    others = others[:2] if case.kind != "compound" or answer.verb != "act" else chance.sample(others, len(others))[:1]
    wrong += [entry(other, stray_value(other, value, case, chance)) for other in others]
    return Contest(right, [other for other in wrong if other != right][: chance.choice([1, 2, 2])])


def drawn_list(target: Control, value: str | None, case: Case, chance: Random) -> str | None:
    """Now and then, one of the two steps that a list takes if the app draws it itself."""
    if not value or not target.get("options") or chance.random() > 0.3:
        return None
    opener = target | {"editable": False, "options": [], "expanded": False}
    if chance.random() < 0.6:
        return wording.deed(opener, None, case)
    option = {"id": "option", "role": "option", "name": value}
    return wording.deed(option, None, replace(case, history=[*case.history, past(opener)]))


def with_another_part(contests: list[Contest], chance: Random) -> Contest:
    """What any part of a request asks for is right."""
    own, other = chance.sample(contests, 2)
    if not own.right or not other.right or "Done:" in own.right[1]:
        return own
    goal = one(chance, JOINTS).join(part.rstrip(".!") for part in chance.sample([own.right[0], other.right[0]], 2))
    return Contest((goal, own.right[1]), [(goal, deed) for _, deed in own.wrong[:1]])


def by_position(case: Case, chance: Random) -> Contest:
    """A request for one of several namesakes by its place among them, if the screen has such."""
    buttons = [control for control in case.controls if control["role"] in ("button", "link") and control.get("within")]
    name = label(chance.choice(buttons)) if buttons else ""
    rows = [control for control in case.controls if label(control) == name]
    if len(rows) < 2 or len(name.split()) != 1:
        return Contest(None, [])
    place, at = chance.choice([*zip(wording.ORDINALS, range(len(rows)), strict=False), *ENDS])
    goal = f"{name.lower()} the {place} {one(chance, 'one|one|row|entry|item|one in the list')}"
    asked = replace(case, goal=goal, history=[])
    wrong = chance.choice([row for row in rows if row is not rows[at]])
    return Contest((goal, wording.deed(rows[at], None, asked)), [(goal, wording.deed(wrong, None, asked))])


def of_controls(chance: Random) -> Iterator[Contest]:
    supply = Supply(DATA, TEST_APPS | CALIBRATION_APPS)
    encoder = SentenceEncoder(load_weights(TOP_LAYERS), load_tokenizer())
    sketched = sketches.cases(DATA, chance)
    shares: dict[Callable[[Random], Case], int] = {
        lambda _: next(sketched): 55, supply.from_phrasings: 14, supply.from_labels: 7, supply.from_tasks: 14,
        supply.from_menus: 2, supply.from_runs: 3, about_records: 2, supply.from_variants: 2, supply.from_wishes: 1,
    }  # fmt: skip

    def draw() -> Case:
        while True:
            try:
                case = supply.roughen(chance, chance.choices(list(shares), list(shares.values()))[0](chance))
            except LookupError:  # no way leads there from where this draw began
                continue
            # The checker is not shown what lies behind a link, nor a state that meets the goal from the start.
            best = case.answers[0]
            is_met = best.verb == "done" and not case.history
            if not best.behind and best.verb != "show" and (not is_met or chance.random() < 0.2):
                return case

    while True:
        cases = [draw() for _ in range(CHUNK)]
        encoder.learn_labels({label(control) for case in cases for control in case.controls})
        gists = encoder.gists(case.goal for case in cases)
        contests = [on_a_screen(case, rivals(case, gists[case.goal], encoder, chance), chance) for case in cases]
        contests += [with_another_part(contests, chance) for _ in range(round(JOINED * CHUNK))]
        contests += [by_position(case, chance) for case in chance.sample(cases, round(RANKED * CHUNK))]
        yield from (contest for contest in chance.sample(contests, len(contests)) if contest.entries)


def of_questions(chance: Random) -> Iterator[Contest]:
    asked = [(screen.labels, *question) for screen in screens(held_out=False) for question in screen.questions]
    encoder = SentenceEncoder(load_weights(TOP_LAYERS), load_tokenizer())
    while True:
        some = chance.sample(asked, CHUNK)
        encoder.learn_labels({text for labels, question, _ in some for text in (question, *labels)})
        for labels, question, right in some:
            meaning = encoder.labels[question][:WIDTH]
            likeness = {text: encoder.labels[text][:WIDTH] @ meaning + chance.gauss(0, 0.08) for text in labels}
            others = sorted(labels[:right] + labels[right + 1 :], key=likeness.__getitem__, reverse=True)
            entry = (question, wording.answer(labels[right])) if right < len(labels) else None
            yield Contest(entry, [(question, wording.answer(other)) for other in others[:2]])


def of_contrasts(chance: Random) -> Iterator[Contest]:
    """One deed, with a request that asks for it and some that come close. `data/README.md` has the format."""
    blocks: list[tuple[str, dict[str, list[str]]]] = []
    for line in (line for path in sorted(DATA.glob("contrasts/*.txt")) for line in lines(path)):
        if line.startswith("@"):
            blocks.append((line[1:].strip(), {"+": [], "-": []}))
        else:
            blocks[-1][1][line[0]].append(line[1:].strip())
    while True:
        for deed, requests in chance.sample(blocks, len(blocks)):
            wrong = chance.sample(requests["-"], min(len(requests["-"]), chance.choice([1, 2])))
            yield Contest((chance.choice(requests["+"]), deed), [(request, deed) for request in wrong])


def of_commands(proposals: Path, chance: Random) -> Iterator[Contest]:
    """The file is what `cases commands` prints."""
    stated = [line for line in map(json.loads, proposals.read_text().splitlines()) if line["statement"]]
    while True:
        for line in chance.sample(stated, len(stated)):
            slipped = chance.sample(line["slips"], min(len(line["slips"]), chance.choice([0, 1, 1])))
            written, *wrong = ((said["request"], said["deed"]) for said in [line["statement"], *slipped])
            yield Contest(written, wrong) if line["isRight"] else Contest(None, [written])
