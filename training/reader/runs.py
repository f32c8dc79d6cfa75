"""Whole tasks that were played on real apps, as the decisions that a run would have to make."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from .cases import UNKNOWN, Answer, Case, Control, Past, label, past
from .subjects import subject_of
from .wishes import FORBID, WONDER, one

TOGGLING = ("checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio")


@dataclass
class View:
    title: str
    controls: list[Control]


@dataclass
class Move:
    target: Control
    value: str | None

    @property
    def is_entry(self) -> bool:
        return self.target["editable"] and self.value is not None or self.target["role"] in TOGGLING


@dataclass
class Run:
    app: str
    wordings: list[str]
    views: list[View]  # before each move, and after the last
    moves: list[Move]

    def history(self, count: int) -> list[Past]:
        def outcome(move: Move) -> Past:
            state = not move.target["checked"] if "checked" in move.target else None
            return past(move.target, state=state, value=move.value or "")

        return [outcome(move) for move in self.moves[:count]]

    def answers(self, at: int) -> list[Answer]:
        """A form's fields may be filled in any order, and links that share a name lead to one place."""
        if at == len(self.moves):
            return [Answer("done")]
        move, controls = self.moves[at], self.views[at].controls
        answers = [Answer("act", move.target["id"], move.value)]
        for later in self.moves[at + 1 :] if move.is_entry else []:
            same = [control for control in controls if is_same(control, later.target)]
            if not later.is_entry or len(same) != 1:
                break
            answers.append(Answer("act", same[0]["id"], later.value))
        twins = [control for control in controls if label(control) == label(move.target) and control is not move.target]
        if len(twins) == 1 and (is_same(twins[0], move.target) or twins[0]["role"] == move.target["role"] == "link"):
            answers.append(Answer("act", twins[0]["id"], move.value))
        return answers

    def subject(self, goal: str) -> str | None:
        rows = [
            row
            for move, view in zip(self.moves, self.views, strict=False)
            for row in move.target.get("within", [])[-1:]
            if is_in_a_list(move.target, view.controls)
        ]
        values = [move.value for move in self.moves if move.value]
        searched = [move.value for move in self.moves if move.value and is_search(move.target) and move.value in goal]
        found = searched[0] if searched else subject_of(goal, rows, values)
        # A list with no rows does not tell a record's link from a menu's.
        is_unclear = any(move.target["role"] == "link" and label(move.target) in goal for move in self.moves)
        return found or (UNKNOWN if rows or is_unclear else None)

    def case(self, goal: str, at: int) -> Case:
        view = self.views[at]
        kind = "run: done" if at == len(self.moves) else "run: value" if self.moves[at].value else "run: press"
        history, subject = self.history(at), self.subject(goal)
        return Case(
            goal, view.title, view.controls, self.answers(at), history, kind=kind, app=self.app, subject=subject
        )


def is_same(control: Control, other: Control) -> bool:
    return all(control.get(key) == other.get(key) for key in ("role", "name", "hint", "within"))


def is_search(control: Control) -> bool:
    return control["role"] == "searchbox" or bool(re.search(r"search|filter|find", label(control), re.I))


def is_in_a_list(target: Control, controls: list[Control]) -> bool:
    row = "".join(target.get("within", [])[-1:])
    return label(target) in row or sum(label(control) == label(target) for control in controls) > 2


def read_runs(data: Path) -> list[Run]:
    """The format is in `data/README.md`."""
    runs = []
    for path in sorted((data / "runs").glob("*.jsonl")):
        wordings = {
            block.split()[0]: [line for line in block.splitlines()[1:] if line and not line.startswith(("- ", "#"))]
            for block in re.split(r"^@", path.with_suffix(".txt").read_text(), flags=re.M)[1:]
        }
        known, *recorded = map(json.loads, path.read_text().splitlines())
        runs += [read_run(path.stem, wordings[run["task"]], known, run) for run in recorded if run["task"] in wordings]
    return runs


def read_run(app: str, wordings: list[str], known: list[Control], run: dict[str, Any]) -> Run:
    views = [
        View(screen["view"], [known[place] | {"id": f"c{at + 1}"} for at, place in enumerate(screen["controls"])])
        for screen in run["screens"]
    ]
    moves = [
        Move(view.controls[step["target"]], step.get("value")) for step, view in zip(run["steps"], views, strict=False)
    ]
    return Run(app, wordings, views, moves)


def each_step(run: Run) -> list[Case]:
    """For scoring. The wordings take turns, since all of them at every step would say little more."""
    return [
        run.case(run.wordings[(at + turn) % len(run.wordings)], at) for at in range(len(run.views)) for turn in range(2)
    ]


def drawn_from(chance: Random, run: Run, others: list[Run]) -> Case:
    """A step of `run`, or a near miss of one. `others` are the runs on the same app."""
    goal, at = chance.choice(run.wordings), chance.randrange(len(run.views))
    case, roll = run.case(goal, at), chance.random()
    changes_something = any(move.target["role"] not in ("link", "tab") for move in run.moves)
    if roll < 0.04 and changes_something and goal[0].islower():
        terse = min(run.wordings, key=len)
        return replace(run.case(one(chance, f"{FORBID}|{WONDER}").format(terse), 0), answers=[Answer("none")])
    if roll < 0.14:
        return astray(chance, run, chance.choice(others), goal)
    if roll < 0.2 and at == len(run.moves) and run.moves[-1].target["role"] == "button":
        # The screen at the end is no evidence without the last press.
        return replace(case, history=case.history[:-1], answers=[Answer("none")]) if at > 1 else case
    if roll < 0.35 and at > 0 and all(move.target["role"] == "link" for move in run.moves[:at]):
        # The user was here already.
        return replace(case, history=[]) if case.subject is None else case
    return case


def astray(chance: Random, run: Run, other: Run, goal: str) -> Case:
    """A search has taken another task's first link. The way on is a link of this task's, if one is in view."""
    first = other.moves[0].target
    if first["role"] != "link" or any(label(move.target) == label(first) for move in run.moves):
        raise LookupError(goal)
    view = other.views[1]
    for move in reversed(run.moves):
        same = [control for control in view.controls if label(control) == label(move.target)]
        if move is not run.moves[0] and same:
            raise LookupError(goal)
    answers = [Answer("act", control["id"], move.value) for control in same[:2]] or [Answer("none")]
    return Case(
        goal, view.title, view.controls, answers, other.history(chance.randint(0, 1)), subject=run.subject(goal)
    )
