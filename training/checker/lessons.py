"""Reads the lessons that `cases lessons` writes, and packs them into batches."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

WIDTH = 384
# In the order of the decider's `Answer`.
ANSWERS = ("Yes", "No", "On", "Off", "Up", "Down", "NotNow", "Otherwise", "More")


@dataclass(frozen=True)
class Sheet:
    """What the model reads for one question. Each array has a row for each token."""

    rows: Any
    tags: Any
    likeness: Any
    fitting: list[bool]


@dataclass(frozen=True)
class Lesson:
    sheets: list[Sheet]
    # Whether each question has a fitting answer. Otherwise at least one has not.
    holds: bool
    kind: str


@dataclass(frozen=True)
class Batch:
    tokens: Tensor
    tags: Tensor
    likeness: Tensor
    # Where the tokens would lie if each sheet were padded.
    mask: Tensor
    fitting: Tensor
    # For each sheet, the index of its lesson.
    owners: Tensor
    holds: Tensor


class Lessons:
    def __init__(self, path: Path) -> None:
        self.states = np.memmap(path.with_suffix(".f32"), np.float32, "r").reshape(-1, WIDTH)
        with path.with_suffix(".jsonl").open(encoding="utf-8") as lines:
            self.all = [lesson_of(json.loads(line)) for line in lines]

    def batch(self, lessons: list[Lesson]) -> Batch:
        sheets = [sheet for lesson in lessons for sheet in lesson.sheets]
        lengths = torch.tensor([len(sheet.rows) for sheet in sheets])
        return Batch(
            torch.from_numpy(self.states[np.concatenate([sheet.rows for sheet in sheets])]),
            torch.from_numpy(np.concatenate([sheet.tags for sheet in sheets])),
            torch.from_numpy(np.concatenate([sheet.likeness for sheet in sheets])),
            torch.arange(int(lengths.max()))[None] < lengths[:, None],
            torch.tensor([sheet.fitting for sheet in sheets]),
            torch.tensor([at for at, lesson in enumerate(lessons) for _ in lesson.sheets]),
            torch.tensor([lesson.holds for lesson in lessons]),
        )


def lesson_of(line: dict[str, Any]) -> Lesson:
    """A proposal that code has refused already has no sheets."""
    sheets = [
        Sheet(
            np.concatenate([np.arange(*rows) for rows in sheet["rows"]]) + line["offset"] // WIDTH,
            np.array(sheet["tags"], np.int32),
            np.array(sheet["likeness"], np.float32),
            [answer in fitting for answer in ANSWERS],
        )
        for sheet, fitting in zip(line["sheets"], line["fitting"], strict=True)
        if sheet
    ]
    return Lesson(sheets, line["holds"], line["kind"].split("#")[0])
