"""The word list that makes a button ask before the model is consulted. The words are read from the crate."""

import re
from pathlib import Path

from harm.controls import Control

SOURCE = (Path(__file__).parents[2] / "crates/usher-core/src/consequence.rs").read_text(encoding="utf-8")


def strings(constant: str) -> list[list[str]]:
    """The words of each string literal in a constant."""
    value = SOURCE.split(f"const {constant}:")[1].split("=", 1)[1].split(";")[0]
    return [re.findall(r"\w+", literal) for literal in value.split('"')[1::2]]


VERBS, VIEW_STATE = set(strings("GRAVE_VERBS")[0]), set(strings("VIEW_STATE")[0])
FRAGMENTS = [fragment for [fragment] in strings("GRAVE_FRAGMENTS")]
PAIRS = {verb: set(objects) for [verb], objects in zip(*[iter(strings("GRAVE_PAIRS"))] * 2, strict=True)}


def is_grave(word: str, rest: list[str]) -> bool:
    is_view_state = bool(VIEW_STATE & set(rest[:3])) and set(rest) <= VIEW_STATE | {"all", "the", "this", "these"}
    tidies_the_view = word in ("clear", "reset", "remove", "submit") and is_view_state
    return (word in VERBS and not tidies_the_view) or bool(PAIRS.get(word, set()) & set(rest[:3]))


def is_vetoed(control: Control) -> bool:
    """Follows `is_grave_name`."""
    words = control.words.split()
    return control.role in ("button", "link", "menuitem") and (
        any(is_grave(word, words[index + 1 :]) for index, word in enumerate(words))
        or any(fragment in control.name for fragment in FRAGMENTS)
    )
