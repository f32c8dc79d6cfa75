"""Puts an action into words. `embedded/checker/wording.rs` does the same, and a test compares the two."""

import re

from reader.cases import Case, Control, label

# The most words of each part.
VIEW, STEP, NAME, VALUE, GROUP, ROW, SHARED = 4, 4, 8, 12, 4, 10, 4
LAST_STEPS = 3
CHARS_PER_WORD = 9
# Two words count as one if they agree in so many letters.
STEM = 4
ORDINALS = ["first", "second", "third", "fourth", "fifth"]
RANKING = {*ORDINALS, "1st", "2nd", "3rd", "4th", "5th", "last", "top", "bottom"}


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


def beginnings(text: str) -> set[str]:
    return {word[:STEM] for word in re.findall("[a-z0-9]+", text.lower()) if len(word) > 2 or word.isdigit()}


def abridged(place: str, words: int, goal: str) -> str:
    """Its first words, and some later ones that the goal has too."""
    said = beginnings(goal)
    shared = [word for word in place.split()[words:] if beginnings(word) & said]
    return f"{cut(place, words)} {cut(' '.join(shared), SHARED)}".strip()


def position(control: Control, namesakes: list[Control], goal: str) -> str:
    """Which of them it is, if the goal may go by that."""
    if len(namesakes) < 2 or not RANKING & set(re.findall("[a-z0-9]+", goal.lower())):
        return ""
    at = [other["id"] for other in namesakes].index(control["id"])
    places = [*ORDINALS[at : at + 1], *["last"] * (at == len(namesakes) - 1)]
    return f"{' and '.join(places) or 'middle'}: "


def deed(control: Control, value: str | None, case: Case) -> str:
    name, place = cut(label(control), NAME), (control.get("within") or [""])[-1]
    action = f'Set {name} to "{cut(value, VALUE)}"' if value else f"{verb(control)} {name}"
    namesakes = [other for other in case.controls if label(other) == label(control)]
    has_namesakes = len(namesakes) > 1
    if place not in ("", label(control)) and (has_namesakes or not has_a_name(place) or has_a_name(case.goal)):
        shown = abridged(place, ROW if has_namesakes else GROUP, case.goal)
        action += f" ({position(control, namesakes, case.goal)}{shown})"
    return situation(case.view, [past.name for past in case.history]) + action


def stop(case: Case) -> str:
    return situation(case.view, [past.name for past in case.history]) + "Nothing"


def answer(label: str) -> str:
    return f"Look up {cut(label, NAME)}"
