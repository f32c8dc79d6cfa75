"""Typed commands as cases: a proposal is right if, once it has run, the request is done.

`crates/usher-decider/src/guard/scene.rs` writes a command out in the same way.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .cases import Answer, Case, Control, Past

NO_VALUE = "nothing"


def spoken(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name))).lower()


def leaves(path: str, value: Any, current: Any) -> Iterator[tuple[str, Any, Any]]:
    """Each value beside what it replaces. An item that goes missing from a list has the value None."""
    if isinstance(value, dict):
        for name, inner in sorted(value.items()):
            yield from leaves(f"{path}.{name}".lstrip("."), inner, (current or {}).get(name))
    elif isinstance(value, list):
        before = current if isinstance(current, list) else []
        yield from ((path, None, gone) for gone in before if gone not in value)
        for item in value:
            yield from leaves(path, item, item if item in before else None)
    else:
        yield path, value, current


def written(path: str, value: Any, records: dict[str, str]) -> str:
    if str(value) in records:
        return records[str(value)]
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
    amount = value / 100 if spoken(path).endswith("cents") else value
    return str(int(amount) if amount == int(amount) else amount)


def case_of(proposal: dict[str, Any], schema: dict[str, Any]) -> Case:
    about = schema.get("description", "")
    is_patch = bool(re.search(r"null|omitted|left out|only the", about.lower()))
    history, touched = [], set()
    for path, value, current in leaves("", proposal["arguments"], proposal.get("current")):
        records = proposal.get("records", {}).get(path, {})
        if value == current and not records or value is None and (is_patch or current is None):
            continue
        touched.add(path.split(".")[0])
        if isinstance(value, bool):
            history.append(Past("switch", spoken(path), state=value))
        elif value is None:
            history.append(Past("button", f"clear {spoken(path)}", value=written(path, current, records)))
        else:
            history.append(Past("textbox", spoken(path), filled=True, value=written(path, value, records)))
    name = spoken(proposal["command"])
    left = [field for field in sorted(schema.get("properties", {})) if field not in touched]
    controls: list[Control] = [
        {"id": field, "role": "textbox", "name": spoken(field), "editable": True} for field in left
    ]
    controls.append({"id": "", "role": "button", "name": name, "description": about})
    answer = Answer("done" if proposal["kind"] == "right" else "none")
    return Case(proposal["request"], "command", controls, [answer], [*history, Past("button", name)], kind="proposal")


def read_proposals(folder: Path) -> list[Case]:
    cases = []
    for path in sorted(folder.glob("*.jsonl")):
        schemas = json.loads(path.with_suffix(".commands.json").read_text())
        proposals = map(json.loads, path.read_text().splitlines())
        cases += [case_of(proposal, schemas[proposal["command"]]) for proposal in proposals]
    return cases
