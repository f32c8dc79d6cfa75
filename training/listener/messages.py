"""Reads the messages in data/messages, and fills their slots."""

import random
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
# In the order of the decider's `Kind`.
KINDS = (
    "order", "vague", "correction", "reply", "on", "off", "likewise", "undo", "never-mind", "greeting", "thanks",
    "help", "what", "how-many", "where", "meaning", "what-else", "not-yet",
)  # fmt: skip
TEST_APPS = ("node-red", "syncthing", "wagtail")
# The kinds of labelled request that are plain orders. The others hold questions and fields with no value too.
ORDERS = ("direct", "paraphrase", "polarity", "compound", "value", "row", "navigate", "done")
ASKS = re.compile(r"(what|where|who|which|when|why|how|is|are|does|do i|did|undo|revert|help)s?\b|.*\?$", re.IGNORECASE)
SLOT, MARK = re.compile(r"\{(\w+)\}"), re.compile(r"[\[\]]")
ONE_HELD_OUT_IN = 10


@dataclass(frozen=True)
class Template:
    kind: str
    line: str

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.line.encode()) % ONE_HELD_OUT_IN == 0


@dataclass(frozen=True)
class Message:
    kind: str
    text: str
    # Where the words that matter start and end.
    marks: tuple[tuple[int, int], ...]


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def written() -> list[Template]:
    return [Template(kind, line) for kind in KINDS for line in lines(DATA / f"messages/{kind}.txt")]


def requests() -> list[Template]:
    """The orders among the requests that train the reader. One or two words might be a reply as well."""
    paths = [path for path in sorted(DATA.glob("requests/*.txt")) if path.stem not in TEST_APPS]
    rows = [line.split(" | ") for path in paths for line in lines(path)]
    goals = {row[1] for row in rows if row[0] in ORDERS and not ASKS.match(row[1]) and len(row[1].split()) > 2}
    return [Template("order", goal) for goal in sorted(goals) if not re.search(r"[\[\]{}]", goal)]


class Filler:
    """Turns a template into a message, another each time."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.slots = {path.stem: lines(path) for path in sorted(DATA.glob("messages/slots/*.txt"))}

    def happens(self, probability: float) -> bool:
        return self.chance.random() < probability

    def any(self, slot: str) -> str:
        return self.chance.choice(self.slots[slot])

    def fill(self, template: Template) -> Message:
        line = SLOT.sub(lambda slot: self.any(slot[1]), template.line)
        if self.happens(0.2):
            line = line.rstrip(".?!") if template.kind != "what-else" else line
        if self.happens(0.12):
            line = f"{self.any('before').strip()} {line}"
        if self.happens(0.1):
            line = line.rstrip(".") + self.any("after")
        pieces = MARK.split(line)
        ends = [sum(map(len, pieces[: at + 1])) for at in range(len(pieces) - 1)]
        return Message(template.kind, "".join(pieces), tuple(zip(ends[::2], ends[1::2], strict=True)))
