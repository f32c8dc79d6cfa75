"""Reads the labelled controls in data/harm, and splits them."""

import re
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).parent.parent / "data/harm"
TEST = DATA / "independent.txt"
ROLES = (
    "button|checkbox|combobox|link|menuitem|menuitemcheckbox|menuitemradio|option|radio|searchbox|select|slider"
    "|spinbutton|switch|textbox"
)
LINE = re.compile(rf"(grave|harmless)\|([^|]*)\|(?:({ROLES}):)?([^=]+)(?:=(.+))?")
# The files that were written line by line and view by view. Only their views are held out.
WRITTEN = ("assorted", "commerce", "commerce-and-services", "everyday", "people", "systems", "systems-and-media")
ONE_HELD_OUT_IN = 8
# A view with more controls than this stands for a whole subject, and is too much to spare.
LARGEST_HELD_OUT = 50


@dataclass(frozen=True)
class Control:
    is_harmless: bool
    place: str
    role: str
    name: str
    option: str
    # The file that it came from, without the extension.
    source: str

    @property
    def text(self) -> str:
        """What the model reads. The decider builds the same text."""
        option = f" = {self.option}" if self.option else ""
        place = f" | {self.place}" if self.place else ""
        return f"{self.role}: {self.name}{option}{place}"

    @property
    def view(self) -> str:
        return self.place.split(" > ")[0]

    @property
    def words(self) -> str:
        """The name without its case or punctuation."""
        return " ".join(re.findall(r"\w+", self.name.lower())) or self.name


def read(path: Path) -> list[Control]:
    controls = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        match = LINE.fullmatch(line)
        if match is None:
            raise ValueError(f"{path}:{number}: expected `grave|View|Name` or `harmless|View|role:Name`")
        weight, place, role, name, option = match.groups("")
        role = {"": "button", "select": "combobox"}.get(role, role)
        controls.append(Control(weight == "harmless", place, role, name, option, path.stem))
    return controls


def read_all_but_test() -> list[Control]:
    return [control for path in sorted(DATA.glob("*.txt")) if path != TEST for control in read(path)]


def split(controls: list[Control]) -> tuple[list[Control], list[Control]]:
    """Training and validation. A view is held out whole, with all its groups."""
    sizes = Counter(one.view for one in controls if one.source in WRITTEN and one.view)
    foreign = Counter(one.view for one in controls if re.search(r"[^\W\x00-\x7f]", one.name) and one.source in WRITTEN)
    # A view in another language may be all that there is of that language.
    views = {view for view, size in sizes.items() if size <= LARGEST_HELD_OUT and foreign[view] < 2}

    def is_held_out(one: Control) -> bool:
        return one.source in WRITTEN and one.view in views and zlib.crc32(one.view.encode()) % ONE_HELD_OUT_IN == 0

    return [one for one in controls if not is_held_out(one)], [one for one in controls if is_held_out(one)]
