"""Finds the words of a request that name the record it is about, which a run searches for when it is not in view."""

from .likeness import COMMON, WORD


def subject_of(goal: str, rows: list[str], values: list[str]) -> str | None:
    """The longest run of the goal's words that one of `rows` holds, outside the `values` that are to be entered."""
    entered = [range(at, at + len(value)) for value in values if (at := goal.rfind(value)) >= 0]
    words = list(WORD.finditer(goal))
    best = ""
    for row in rows:
        shown = WORD.findall(row.lower())
        for first in (at for at, word in enumerate(words) if word[0].lower() not in COMMON):
            for last, word in enumerate(words[first:], first):
                if word[0].lower() not in shown or any(word.start() in span for span in entered):
                    break
                if word[0].lower() not in COMMON:
                    best = max(best, goal[words[first].start() : words[last].end()], key=len)
    return best or None
