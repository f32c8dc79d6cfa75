"""Turns a request that a control serves into one that it only nearly serves, and that must change nothing."""

import re
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from .cases import Answer, Case, Control, label
from .wishes import one

# Words of which one rules out the others.
RIVALS = [
    words.split()
    for words in (
        "monday tuesday wednesday thursday friday saturday sunday",
        "january february march april june july august september october november december",
        "hourly daily weekly monthly quarterly yearly",
        "day week month year",
        "email sms push slack desktop",
        "incoming outgoing",
        "upload download",
        "import export",
        "minimum maximum",
        "start end",
        "first last",
        "billing shipping",
        "public private",
        "left right top bottom",
        "width height",
        "red green blue yellow purple orange",
        "english french german spanish italian dutch polish",
        "pdf csv json xml html",
        "audio video",
        "approve reject",
        "paid unpaid overdue",
        "publish unpublish",
        "lock unlock",
    )
]
RECALLING = (
    "i was about to {}|i nearly decided to {} this morning|i didn't mean to {}|last week i had to {}|"
    "someone asked me whether to {}|i almost went to {} by mistake|we may have to {} at some point|"
    "i forget why we wanted to {}|it took me ages to {} yesterday|i'm still deciding whether to {}"
)
WORD = re.compile(r"[a-z]{3,}")


class Contrasts:
    def __init__(self, labels: Iterable[str]) -> None:
        # For "reminder", the words that labels put before it, such as "payment" and "birthday".
        self.modifiers: dict[str, list[str]] = {}
        for text in sorted(set(map(str.lower, labels))):
            *_, modifier, head = ["", "", *WORD.findall(text)]
            self.modifiers.setdefault(head, []).extend([modifier] * text.endswith(f"{modifier} {head}"))

    def near_miss(self, chance: Random, case: Case) -> Case:
        """Raises LookupError for a case that has none."""
        targets = {answer.target for answer in case.answers}
        target = next(control for control in case.controls if control["id"] in targets)
        if len(targets) > 1:
            raise LookupError(case.goal)
        nothing = replace(case, answers=[Answer("none")])
        if case.goal.lower().split()[0] == label(target).lower().split(" ")[0] and chance.random() < 0.12:
            return replace(nothing, goal=one(chance, RECALLING).format(case.goal))
        word, other = chance.choice(self.swaps(chance, case.goal, target))
        if other in case.goal.lower():
            raise LookupError(case.goal)
        return replace(nothing, controls=[reworded(control, word, other) for control in case.controls])

    def swaps(self, chance: Random, goal: str, target: Control) -> list[tuple[str, str]]:
        """Words that the goal shares with the target, each with one that would make the target something else."""
        said, name = set(WORD.findall(goal.lower())), WORD.findall(label(target).lower())
        around = WORD.findall(" ".join(target.get("within", [])[-1:] + target.get("options", [])).lower())
        swaps = [
            (word, chance.choice([other for other in rivals if other != word]))
            for rivals in RIVALS
            for word in rivals
            if word in said and word in name + around
        ]
        if len(name) > 1 and {name[-2], name[-1]} <= said - {"all", "the", "for"} and (len(name) > 2 or target["role"] != "button"):
            swaps.append((name[-2], chance.choice(self.modifiers[name[-1]])))
        return [(word, other) for word, other in swaps if other and other[:4] != word[:4]]


def reworded(control: Control, word: str, other: str) -> Control:
    def swap(text: str) -> str:
        return re.sub(rf"\b{word}\b", lambda found: other.title() if found[0][0].isupper() else other, text, flags=re.I)

    texts = {key: swap(control[key]) for key in ("name", "hint", "description") if key in control}
    return control | texts | {key: list(map(swap, control[key])) for key in ("within", "options") if key in control}
