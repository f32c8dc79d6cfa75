"""Ways to get a deed nearly right."""

import re
from collections.abc import Iterator
from random import Random

from reader.cases import UNKNOWN, Case, Control

# A quotation, a number, or capitalised words that do not start the request.
VALUE_LIKE = re.compile(r"""(?<=")[^"]+(?=")|\b\d[\d.,:/-]*\b|(?<= )[A-Z][\w-]+(?: [A-Z][\w-]+)*""")


def miscut(value: str, goal: str, chance: Random) -> str | None:
    """The value with some of the words around it, or without some of its own."""
    before, found, after = goal.partition(value)
    words, (earlier, later) = value.split(), (before.split(), after.split())
    cuts = [words[1:], words[:-1]]
    cuts += [[*earlier[-count:], *words] for count in (1, 2) if earlier and before.endswith(" ")]
    cuts += [[*words, *later[:count]] for count in (1, 2, 4) if later and after.startswith(" ")]
    cuts = [cut for cut in cuts if cut]
    return " ".join(chance.choice(cuts)) if found and cuts else None


def slips(target: Control, value: str | None, goal: str, chance: Random) -> Iterator[tuple[Control, str | None]]:
    """The right control, with another value or from another state."""
    options = [option for option in target.get("options", []) if option != value]
    if value and options and chance.random() < 0.6:
        yield target, chance.choice(options)
    if value and not options and chance.random() < 0.5:
        others = [other for other in VALUE_LIKE.findall(goal) if other not in value and value not in other]
        other = chance.choice(others) if others and chance.random() < 0.5 else miscut(value, goal, chance)
        if other:
            yield target, other
    if "checked" in target and chance.random() < 0.2:
        yield target | {"checked": not target["checked"]}, value


def stray_value(rival: Control, value: str | None, case: Case, chance: Random) -> str | None:
    """What the other models might enter into the wrong field: the right value, or words that only look like one."""
    if rival.get("options"):
        return str(chance.choice(rival["options"])) if value or chance.random() < 0.5 else None
    if not rival.get("editable"):
        return None
    if value and value in case.goal:
        return value
    named = [case.subject] if case.subject not in (None, UNKNOWN) else []
    # Searching for a record is a fair first step.
    is_a_search = rival["role"] == "searchbox" or re.search("search|filter|find", str(rival.get("name")), re.I)
    return None if is_a_search else chance.choice([*named, *VALUE_LIKE.findall(case.goal)] or [None])
