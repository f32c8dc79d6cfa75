"""Endless supplies of contests: a request with the deed that it asks for, if there is one, and some that come close."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from listener.messages import lines
from listener.questions import screens
from reader.cases import CALIBRATION_APPS, DATA, TEST_APPS, UNKNOWN, Case, Control, label
from reader.encoder import TOP_LAYERS, WIDTH, Gist, SentenceEncoder, load_tokenizer, load_weights
from reader.records import about_records
from reader.supply import Supply

from . import wording

# So many cases are embedded at once.
CHUNK = 1500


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

    answer = chance.choice(case.answers)
    target = next((control for control in case.controls if control["id"] == answer.target), None)
    value = answer.value if answer.value != UNKNOWN else None
    right, wrong = entry(target, value) if target and answer.verb == "act" else None, []
    if right and target and value and len(target.get("options", [])) > 1 and chance.random() < 0.6:
        wrong.append(entry(target, chance.choice([option for option in target["options"] if option != value])))
    if right and target and "checked" in target and chance.random() < 0.2:
        wrong.append(entry(target | {"checked": not target["checked"]}, value))
    for other in others[:2]:
        if other.get("options") and (value or chance.random() < 0.5):
            wrong.append(entry(other, chance.choice(other["options"])))
        else:
            wrong.append(entry(other, value if other.get("editable") and value and value in case.goal else None))
    return Contest(right, [one for one in wrong if one != right][: chance.choice([1, 2, 2])])


def of_controls(chance: Random) -> Iterator[Contest]:
    supply = Supply(DATA, TEST_APPS | CALIBRATION_APPS)
    encoder = SentenceEncoder(load_weights(TOP_LAYERS), load_tokenizer())
    shares = {
        supply.from_labels: 28, supply.from_phrasings: 38, supply.from_menus: 7, supply.from_tasks: 15,
        supply.from_runs: 4, about_records: 3, supply.from_variants: 3, supply.from_wishes: 2,
    }  # fmt: skip

    def draw() -> Case:
        while True:
            try:
                case = supply.roughen(chance, chance.choices(list(shares), list(shares.values()))[0](chance))
            except LookupError:  # no way leads there from where this draw began
                continue
            # The checker is not shown what lies behind a link, nor asked whether a run is done.
            best = case.answers[0]
            if not best.behind and best.verb != "show" and (best.verb != "done" or chance.random() < 0.2):
                return case

    while True:
        cases = [draw() for _ in range(CHUNK)]
        encoder.learn_labels({label(control) for case in cases for control in case.controls})
        gists = encoder.gists(case.goal for case in cases)
        contests = (on_a_screen(case, rivals(case, gists[case.goal], encoder, chance), chance) for case in cases)
        yield from (contest for contest in contests if contest.entries)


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
            slips = chance.sample(line["slips"], min(len(line["slips"]), chance.choice([0, 1, 1])))
            written, *wrong = ((one["request"], one["deed"]) for one in [line["statement"], *slips])
            yield Contest(written, wrong) if line["isRight"] else Contest(None, [written])
