"""Turns a case into the one sequence that the reader sees.

The sequence is a list of items. Each is one marker token and then its words. Every token has three tags, whose learned
vectors are added to its word vector: what the item is, its state, and a note.
"""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from .cases import Answer, Case, Control, Past, label
from .encoder import MAX_GOAL, Gist, SentenceEncoder, Vector
from .likeness import MEASURES, OF_CASE, OF_ITEM, WORD, Item, compare

# The order of the tags is that of their learned vectors.
ROLES = WORD.findall(
    "button link checkbox switch radio tab menuitem option treeitem textbox searchbox spinbutton slider combobox"
)
KINDS = WORD.findall("none done click fill view unused invoked filled group choice behind")
MARKS = WORD.findall("on off open closed here elsewhere disabled matched used row1 row2 row3")
TAGS = ["", *KINDS, *ROLES, *MARKS]
TAG = {name: number for number, name in enumerate(TAGS)}
ALIKE = {"menuitemcheckbox": "checkbox", "menuitemradio": "radio", "listbox": "combobox"}
STATES = (
    ("disabled", "disabled", ""),
    ("checked", "on", "off"),
    ("pressed", "on", "off"),
    ("selected", "here", "elsewhere"),
    ("expanded", "open", "closed"),
    ("current", "here", ""),
)
IS_ON = {"on": True, "off": False}
GOAL_AT = 3
# In tokens.
MAX_NAME, MAX_NOTE, MAX_GROUP, MAX_PAST = 16, 8, 14, 12
# In items.
MAX_HISTORY, MAX_BEHIND, MAX_OPTIONS = 8, 4, 5


@dataclass
class Choice:
    """Something that the reader can point at."""

    answer: Answer | None  # what acting on it gives
    is_field: bool = False
    can_show: bool = False
    can_prove: bool = False  # it could be the evidence for "done"


@dataclass
class Packed:
    case: Case
    goal_offsets: list[tuple[int, int]]  # the goal's tokens start at GOAL_AT
    ids: list[int] = field(default_factory=list)
    tags: list[tuple[int, int, int]] = field(default_factory=list)
    owner: list[int] = field(default_factory=list)  # for each token, its place in `choices`, or -1
    choices: list[Choice] = field(default_factory=list)  # the first is "none"
    likeness: Vector = None  # a row of MEASURES numbers for each token


@dataclass
class Entry:
    """An item, with how it is written into the sequence."""

    item: Item
    tag: str
    texts: list[tuple[str, int]]  # each with the most tokens that it may take
    choice: Choice | None = None
    state: str = ""
    note: str = ""
    within: list[str] | None = None  # only for a control
    parent: int | None = None  # for an option or a name behind a link, the place of its control


def role(name: str) -> str:
    return ALIKE.get(name, name if name in ROLES else "button")


def state(control: Control) -> str:
    marks = (yes if control[key] else no for key, yes, no in STATES if control.get(key) is not None)
    return next(filter(None, marks), "")


def past_entry(past: Past) -> Entry:
    row = "".join(past.within[-1:])
    texts = [(past.name, MAX_PAST), (row and f"({row})", MAX_NOTE), (past.value and f"= {past.value}", MAX_PAST)]
    return Entry(
        Item("past", past.name, row, past.value, past.state),
        "filled" if past.filled else "invoked",
        texts,
        Choice(None, can_prove=True),
        {True: "on", False: "off", None: ""}[past.state],
        role(past.role),
    )


def entries_of(case: Case) -> list[Entry]:
    """Everything that could be in the sequence after the goal, in order."""
    entries = [past_entry(past) for past in case.history[-MAX_HISTORY:]]
    entries.append(Entry(Item("view", case.view), "view", [(case.view, MAX_PAST)], Choice(None, can_prove=True)))
    may_click = case.action == "click"
    for control in case.controls:
        if not may_click and not control.get("editable"):
            continue
        within, name, id, mark = control.get("within", []), label(control), control["id"], state(control)
        row = next((text for text in within[-1:] if text != name), "")
        note = next((text for text in (control.get("hint"), control.get("description")) if text and text != name), "")
        is_used = any(past.name == name and past.within in ([], within) for past in case.history)
        is_field = bool(control.get("editable")) and not control.get("options")
        choice = Choice(Answer("act", id), is_field, may_click, may_click) if mark != "disabled" else None
        item = Item("control", name, row, note, IS_ON.get(mark), is_used)
        texts = [(name, MAX_NAME), (note and f"- {note}", MAX_NOTE)]
        parent = len(entries)
        entries.append(Entry(item, role(control["role"]), texts, choice, mark, "used" * is_used, within))
        if choice and may_click:
            parts = [("choice", text, Answer("act", id, text)) for text in control.get("options", [])]
            parts += [("behind", text, Answer("act", id, behind=text)) for text in control.get("behind", [])]
            for kind, text, answer in parts:
                entries.append(Entry(Item(kind, text, name), kind, [(text, MAX_NOTE)], Choice(answer), parent=parent))
    return entries


class Packer:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self.encoder = encoder
        self.first, self.marker = (encoder.tokenizer.token_to_id(token) for token in ("[CLS]", "[SEP]"))
        self.tokens = lru_cache(200_000)(self.tokenize)

    def tokenize(self, text: str) -> tuple[list[int], list[str], list[tuple[int, int]]]:
        """Each token, the word that it is in, and where it is."""
        encoded = self.encoder.tokenizer.encode(text, add_special_tokens=False)
        words = {at: word[0].lower() for word in WORD.finditer(text) for at in range(*word.span())}
        return encoded.ids, [words.get(end - 1, "") for _, end in encoded.offsets], encoded.offsets

    def pack(self, cases: list[Case], budget: int) -> list[Packed]:
        """`budget` is the most tokens that a screen's controls may take."""
        entries = [entries_of(case) for case in cases]
        items = [entry.item for of_case in entries for entry in of_case]
        self.encoder.learn_labels({text for item in items for text in (item.name, item.row, item.note)})
        gists = self.encoder.gists(case.goal for case in cases)
        return [
            self.lay_out(case, of_case, gists[case.goal], budget) for case, of_case in zip(cases, entries, strict=True)
        ]

    def length(self, texts: list[tuple[str, int]]) -> int:
        return 1 + sum(min(most, len(self.tokens(text)[0])) for text, most in texts)

    def shortlist(self, entries: list[Entry], worth: list[float], budget: int) -> list[int]:
        """The worthiest entries that fit. An option or a name behind a link brings its control with it."""
        kept = {at for at, entry in enumerate(entries) if entry.within is None and entry.parent is None}
        rows: set[str] = set()
        counts: dict[int | None, int] = {}
        for at in sorted(range(len(entries)), key=lambda at: 0.3 * (entries[at].state == "disabled") - worth[at]):
            entry = entries[at]
            is_behind = entry.tag == "behind"
            counted = None if is_behind else entry.parent
            if (
                at in kept
                or entry.parent is not None
                and counts.get(counted) == (MAX_BEHIND if is_behind else MAX_OPTIONS)
            ):
                continue
            control = at if entry.parent is None else entry.parent
            added, row = {at, control} - kept, entries[control].item.row
            budget -= sum(self.length(entries[place].texts) for place in added)
            budget -= 0 if row in rows else self.length([(row, MAX_GROUP)])
            if budget < 0:
                break
            kept |= added
            rows.add(row)
            if entry.parent is not None:
                counts[counted] = counts.get(counted, 0) + 1
        return sorted(kept)

    def lay_out(self, case: Case, entries: list[Entry], gist: Gist, budget: int) -> Packed:
        packed = Packed(case, self.tokens(case.goal)[2][:MAX_GOAL])
        likeness = compare(case, packed.goal_offsets, gist, [entry.item for entry in entries], self.encoder.labels)
        sources: list[int] = []  # for each token, the place of its entry, or -1

        def add(entry: Entry, source: int = -1) -> None:
            tag, mark = TAG[entry.tag], TAG[entry.state]
            packed.ids.append(self.marker if packed.ids else self.first)
            packed.tags.append((tag, mark, TAG[entry.note]))
            for text, most in entry.texts:
                ids, words, _ = self.tokens(text)
                packed.ids += ids[:most]
                packed.tags += [(tag, mark, TAG["matched"] * (word in likeness.matched)) for word in words[:most]]
            added = len(packed.ids) - len(sources)
            sources.extend([source] * added)
            packed.owner += [len(packed.choices) if entry.choice else -1] * added
            if entry.choice:
                packed.choices.append(entry.choice)

        blank = Item("", "")
        for verb in ("none", "done"):
            add(Entry(blank, verb, [], Choice(Answer(verb))))
        add(Entry(blank, case.action, [(case.goal, MAX_GOAL)]))
        group: list[str] = []
        for at in self.shortlist(entries, likeness.worth, budget):
            entry = entries[at]
            if entry.within is not None:
                if entry.within != group:
                    group = entry.within
                    add(Entry(blank, "group", [(entry.item.row, MAX_GROUP)]))
                if likeness.row_hits[at] and not entry.note:
                    entry.note = f"row{min(3, likeness.row_hits[at])}"
            add(entry, at)

        packed.likeness = np.zeros((len(sources), MEASURES), np.float32)
        packed.likeness[:, :OF_ITEM] = np.vstack([likeness.items, np.zeros(OF_ITEM)])[sources]
        packed.likeness[:, OF_ITEM : OF_ITEM + OF_CASE] = likeness.case
        packed.likeness[GOAL_AT : GOAL_AT + len(likeness.tokens), OF_ITEM + OF_CASE :] = likeness.tokens
        return packed
