"""Reads data/questions: screens' labels, and the questions that each of them answers."""

from dataclasses import dataclass, field

from listener.messages import DATA, lines

HELD_OUT = "held-out"


@dataclass
class Screen:
    labels: list[str]
    # Each question with the index of its label. One past the last means that none answers it.
    questions: list[tuple[str, int]] = field(default_factory=list)


def screens(held_out: bool) -> list[Screen]:
    paths = [path for path in sorted(DATA.glob("questions/*.txt")) if (path.stem == HELD_OUT) == held_out]
    read: list[Screen] = []
    for line in (line for path in paths for line in lines(path)):
        if line.startswith("@"):
            read.append(Screen([label.strip() for label in line[1:].split(";")]))
        else:
            question, answer = (part.strip() for part in line.rsplit("|", 1))
            read[-1].questions.append((question, [*read[-1].labels, "none"].index(answer)))
    return read
