"""Reads the families of labels and phrasings in data/phrasings."""

import random
from dataclasses import dataclass
from pathlib import Path

SWITCH_ON = ["turn on {}", "enable {}", "{} on", "I want {}", "switch {} back on", "tick {}", "use {}", "check {}"]
SWITCH_OFF = ["turn off {}", "disable {}", "{} off", "I don't want {}", "no more {}", "untick {}", "stop {}", "get rid of {}"]
# A request that starts with one verb asks for the opposite of a label that starts with the other.
OPPOSED = {"show": "hide", "hide": "show", "enable": "disable", "disable": "enable", "allow": "block", "block": "allow",
           "mute": "unmute", "lock": "unlock", "include": "exclude", "exclude": "include", "pause": "resume"}


@dataclass
class Family:
    kind: str
    labels: list[str]
    menus: list[str]
    # Each way to ask, and for a switch whether it asks for it to be on.
    asks: list[tuple[str, bool | None]]


def read_families() -> list[Family]:
    chance = random.Random(0)
    families = []
    for path in sorted((Path(__file__).parent / "data/phrasings").glob("*.txt")):
        for line in path.read_text().lower().splitlines():
            if not line or line.startswith("#"):
                continue
            kind, labels, menus, asks, *off = line.split("|")
            family = Family(kind, labels.split("/"), [menu for menu in menus.split(",") if menu],
                            [(ask, True if kind == "s" else None) for ask in asks.split(";")])
            family.asks += [(ask, False) for asks in off for ask in asks.split(";") if ask]
            if kind == "s":
                label = chance.choice(family.labels)
                family.asks += [(chance.choice(SWITCH_ON).format(label), True), (chance.choice(SWITCH_OFF).format(label), False)]
                verb, _, rest = family.labels[0].partition(" ")
                if verb in OPPOSED:
                    family.asks += [(f"{OPPOSED[verb]} {rest}", False), (f"don't {verb} {rest}", False), (f"don't {OPPOSED[verb]} {rest}", True)]
            families.append(family)
    return families
