"""Reads the labelled controls in data/harm, and splits them."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).parent.parent / "data/harm"
TEST = DATA / "test.txt"
ROLES = (
    "button|checkbox|combobox|link|menuitem|menuitemcheckbox|menuitemradio|option|radio|searchbox|select|slider"
    "|spinbutton|switch|textbox"
)
LINE = re.compile(rf"(grave|harmless)\|([^|]*)\|(?:({ROLES}):)?([^=]+)(?:=(.+))?")
ONE_HELD_OUT_IN = 8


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
    """Training and validation. A held-out name is held out everywhere; one-word names are too basic to spare."""
    contextual = {control.words for control in controls if control.source == "context"}

    def is_held_out(control: Control) -> bool:
        if control.source == "context":
            key = control.place
        elif " " in control.words and control.words not in contextual:
            key = control.words
        else:
            return False
        return zlib.crc32(key.encode()) % ONE_HELD_OUT_IN == 0

    # What a pattern made is too like its siblings to validate anything.
    validation = [one for one in controls if is_held_out(one) and one.source != "patterns"]
    return [one for one in controls if not is_held_out(one)], validation
