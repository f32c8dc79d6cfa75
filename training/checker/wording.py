"""Puts an action into words. `embedded/checker/wording.rs` does the same, and a test compares the two."""

import re

from reader.cases import Case, Control, label

# The most words of each part.
VIEW, STEP, NAME, VALUE, GROUP, ROW = 4, 4, 8, 12, 4, 10
LAST_STEPS = 3
CHARS_PER_WORD = 9


def cut(text: str, words: int) -> str:
    return " ".join(text.split()[:words])[: words * CHARS_PER_WORD]


def situation(view: str, steps: list[str]) -> str:
    """The view's own title, without the app's, and the names of the last controls that the run has operated."""
    title = cut(re.split(r" [-|·—–] ", view)[0], VIEW)
    done = ", ".join(cut(name, STEP) for name in steps[-LAST_STEPS:])
    return (f"{title}. " if title else "") + (f"Done: {done}. Next: " if steps else "")


def verb(control: Control) -> str:
    is_on = control.get("checked", control.get("pressed"))
    if control.get("editable") or control.get("options"):
        return "Fill in"
    if control["role"] in ("radio", "menuitemradio", "option"):
        return "Choose"
    if is_on is not None:
        return "Turn off" if is_on else "Turn on"
    if control.get("expanded") is not None:
        return "Close" if control["expanded"] else "Open"
    return "Go to" if control["role"] in ("link", "tab", "treeitem") else "Press"


def has_a_name(text: str) -> bool:
    return bool(re.search("[0-9]", text)) or any(word[:1].isupper() for word in text.split(" ")[1:])


def deed(control: Control, value: str | None, case: Case) -> str:
    name, place = cut(label(control), NAME), (control.get("within") or [""])[-1]
    action = f'Set {name} to "{cut(value, VALUE)}"' if value else f"{verb(control)} {name}"
    has_namesakes = any(other["id"] != control["id"] and label(other) == label(control) for other in case.controls)
    if place not in ("", label(control)) and (has_namesakes or not has_a_name(place) or has_a_name(case.goal)):
        action += f" ({cut(place, ROW if has_namesakes else GROUP)})"
    return situation(case.view, [past.name for past in case.history]) + action


def answer(label: str) -> str:
    return f"Look up {cut(label, NAME)}"
