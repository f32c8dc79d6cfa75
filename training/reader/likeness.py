"""How alike a request and each item of a screen are, by the sentence encoder and by shared words.

These numbers choose the items that the reader sees, and are added to those items' tokens.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .cases import Case
from .encoder import WIDTH, Gist, Vector

WORD = re.compile(r"[^\W_]+")
COMMON = frozenset(WORD.findall("a an the to of in on for and or my me i it is this that with at be do s t please"))
JOINT = re.compile(r"(?:[,;.+] |\b(?:and|then|also) )+")
OF_ITEM, OF_CASE, OF_TOKEN = 40, 13, 9
MEASURES = OF_ITEM + OF_CASE + OF_TOKEN


@dataclass
class Item:
    """A control, an option, a name behind a link, an action that was taken, or the view's title."""

    kind: str
    name: str
    row: str = ""
    note: str = ""
    is_on: bool | None = None
    is_used: bool = False


@dataclass
class Likeness:
    items: Vector  # a row of OF_ITEM numbers for each item
    case: Vector
    tokens: Vector  # a row of OF_TOKEN numbers for each token of the request
    worth: list[float]  # each item's claim to a place in the sequence
    matched: set[str]  # the items' words that the request says
    row_hits: list[int]


def stem(word: str) -> str:
    return word if word[-1].isdigit() else word.removesuffix("s")[:5]


@lru_cache(300_000)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in WORD.findall(text.lower()) if word not in COMMON))


@lru_cache(100_000)
def spellings(word: str) -> frozenset[str]:
    """Two words that share one of these have the same stem, or differ by a slip of one letter."""
    slips = [word, *(word[:at] + word[at + 1 :] for at in range(len(word)))] if len(word) > 4 and word.isalpha() else []
    return frozenset([stem(word), *(f"~{slip}" for slip in slips)])


class Overlap:
    """Which of a request's words a text holds. A word that many of the screen's texts hold counts for less."""

    def __init__(self, goal: str, texts: set[str]) -> None:
        self.asked = words_of(goal)
        by_spelling = {spelling: word for word in self.asked for spelling in spellings(word)}
        counts = Counter(word for text in texts for word in words_of(text))
        self.said = {
            word: word if word in self.asked else by_spelling[min(shared)]
            for word in counts
            if (shared := spellings(word) & by_spelling.keys())
        }
        self.hits = {text: {self.said[word] for word in words_of(text) if word in self.said} for text in texts}
        self.rarity: dict[str, float] = {word: count**-0.3 for word, count in counts.items()}

    def share_of_text(self, text: str) -> float:
        if not self.hits[text]:
            return 0
        words = words_of(text)
        return sum(self.rarity[word] for word in words if word in self.said) / sum(self.rarity[word] for word in words)

    def share_of_goal(self, hits: set[str]) -> float:
        return len(hits) / max(1, len(self.asked))


def lead(values: Vector, is_rival: Vector) -> Vector:
    """By how much each item beats the best of its rivals, or 0 if it has none."""
    return np.where(is_rival.any(1), values - np.where(is_rival, values, -9).max(1), 0)


def compare(
    case: Case, offsets: list[tuple[int, int]], gist: Gist, items: list[Item], labels: dict[str, Vector]
) -> Likeness:
    goal, is_fill = case.goal, case.action == "fill"
    overlap = Overlap(goal, {text for item in items for text in (item.name, item.row, item.note)})
    names, rows, notes = (np.stack([labels[getattr(item, key)] for item in items]) for key in ("name", "row", "note"))
    kinds = np.array([item.kind for item in items])
    is_past, is_view = kinds == "past", kinds == "view"
    is_choice = ~is_past & ~is_view
    numbers: dict[str, int] = {}
    name_of = np.array([numbers.setdefault(item.name, len(numbers)) for item in items])
    is_same = name_of[:, None] == name_of
    row_of = np.array([numbers.setdefault(item.row, len(numbers)) for item in items])
    shares_row, is_other = row_of[:, None] == row_of, ~np.eye(len(items), dtype=bool)
    is_rival, is_twin = ~is_same & is_choice, is_same & (kinds[:, None] == kinds) & is_other
    # An action that was taken competes with its namesakes in other rows.
    is_twin |= is_same & is_past[:, None] & is_choice & ~shares_row

    meaning, menu = names[:, :WIDTH] @ gist.meaning, names[:, :WIDTH] @ gist.menu
    phrases = names[:, :WIDTH] @ gist.phrases.T
    phrase = phrases.max(1)
    covered = phrases[is_past].max(0, initial=0)
    row = (rows[:, :WIDTH] @ gist.phrases.T).max(1)
    both = names[:, :WIDTH] + 0.7 * rows[:, :WIDTH]
    placed = both @ gist.meaning / np.maximum(np.linalg.norm(both, axis=1), 1e-6)
    wants_on = np.tanh(names[:, WIDTH:] @ gist.polarity / 2)
    state = np.array([0 if item.is_on is None else 2 * item.is_on - 1 for item in items])

    hits, spoken = overlap.hits, f" {' '.join(words_of(goal))} "
    said = np.array([overlap.share_of_text(item.name) for item in items])
    named = np.array([overlap.share_of_goal(hits[item.name]) for item in items])
    explained = np.array([overlap.share_of_goal(hits[item.name] | hits[item.row] | hits[item.note]) for item in items])
    row_hits = np.array([len(hits[item.row] - hits[item.name]) for item in items])
    is_quoted = [bool(hits[item.name]) and f" {' '.join(words_of(item.name))} " in spoken for item in items]
    twins, place = is_twin.sum(1), np.tril(is_twin).sum(1)
    whole = {at: word[0] for word in WORD.finditer(goal) for at in range(*word.span())}
    words = [whole.get(end - 1, "") for _, end in offsets]
    lowered = [word.lower() for word in words]
    holds = {text: [word in found for word in lowered] for text, found in hits.items()}
    in_name, in_row = (np.array([holds[getattr(item, key)] for item in items]) for key in ("name", "row"))
    is_content = np.array([word in overlap.asked for word in lowered])
    # How near the name is to the words that do not name its row, and how much of the request the two account for.
    deed = (phrases * ~in_row).max(1)
    accounted = np.maximum(phrases, 0.8 * (in_name | in_row)) @ is_content / max(1, is_content.sum())
    of_items = [
        *(2 * values for values in (meaning, menu, phrase, placed, row, notes[:, :WIDTH] @ gist.meaning)),
        *(3 * lead(values, is_rival).clip(-0.4) for values in (meaning, menu, phrase)),
        3 * (phrases - covered).max(1) * is_past.any(),
        phrases.argmax(1) / len(offsets),
        wants_on * abs(state),
        wants_on * state,
        said,
        named,
        explained,
        2 * lead(explained, is_rival | is_twin),
        is_quoted,
        [overlap.share_of_text(item.row) for item in items],
        lead(row_hits, is_twin).clip(-1, 1),
        4 * lead(row, is_twin),
        np.log1p(twins).clip(max=2) / 2,
        (twins > 0) & (place == 0),
        place == 1,
        (twins > 0) & (place == twins),
        [item.is_used for item in items],
        is_past,
        is_view,
        2 * deed,
        3 * lead(deed, shares_row & is_rival).clip(-0.4),
        2 * accounted,
        4 * lead(accounted, is_rival | is_twin).clip(-0.3),
        4 * lead(placed, is_rival | is_twin).clip(-0.3),
        lead(row_hits, ~shares_row & is_choice).clip(-2, 2) / 2,
        2 * phrases[:, 0],
        in_name[:, 0],
        [any(word in overlap.said for word in words_of(item.name)[:1]) for item in items],
        [min(4, sum(word not in overlap.said for word in words_of(item.name))) / 2 for item in items],
        [min(4, len(hits[item.name])) / 2 for item in items],
        [overlap.share_of_text(item.note) for item in items],
    ]

    def said_in(key: str, among: Vector) -> set[str]:
        return set().union(*(hits[getattr(item, key)] for item, counts in zip(items, among, strict=True) if counts))

    in_names, in_rows, in_view = said_in("name", is_choice), said_in("row", is_choice), said_in("name", is_view)
    in_past = said_in("name", is_past) | said_in("row", is_past) | said_in("note", is_past)
    of_case = [
        *(2 * meaning[among].max(initial=0) for among in (is_choice, is_past, is_view)),
        said[is_choice].max(initial=0),
        explained[is_choice].max(initial=0),
        overlap.share_of_goal(in_past),
        overlap.share_of_goal(in_names | in_rows | in_past | in_view),
        2 * (phrases[is_choice].max(0, initial=0) - covered).max() * is_past.any(),
        np.log1p(len(overlap.asked)) / 2,
        min(3, is_past.sum()) / 2,
        min(3, len(JOINT.findall(goal))) / 2,
        goal.endswith("?"),
        is_fill,
    ]

    best = items[int(np.where(is_choice, explained + placed, -9).argmax())]
    in_best = hits[best.name] | hits[best.row]
    of_tokens = [
        np.ones(len(words)),
        2 * phrases[is_choice].max(0, initial=0),
        2 * covered,
        *([word.lower() in found for word in words] for found in (in_rows, in_past, in_view, in_best)),
        [word[:1].isupper() and at > 0 for at, word in enumerate(words)],  # the tokenizer drops case and spaces
        [goal[start - 1 : start].strip() != "" for start, _ in offsets],
    ]
    worth = np.maximum(np.maximum(meaning, 0.9 * phrase), 0.9 * menu) + 0.15 * said + 0.3 * explained
    worth += (
        0.15 * row + 0.15 * (notes[:, :WIDTH] @ gist.meaning) - 0.1 * ((place > 1) & (place < twins) & (row_hits == 0))
    )
    return Likeness(
        np.array(of_items, np.float32).T,
        np.array(of_case, np.float32),
        np.array(of_tokens, np.float32).T,
        worth.tolist(),
        set(overlap.said) | in_names,
        row_hits.tolist(),
    )
