"""Loads what `cases features` wrote into padded tensors."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

SHORTLIST = 32


@dataclass
class Data:
    cases: list[dict[str, Any]]
    # One row for each part of each case, with SHORTLIST items.
    features: Tensor
    is_item: Tensor
    may_act: Tensor
    shows_done: Tensor
    is_right: Tensor
    # Items that operate the same control, or equivalent ones, share a number.
    control: Tensor
    may_skip: Tensor
    # For each case, the rows of its parts, padded with -1.
    parts: Tensor
    # 0 to act, 1 for done, 2 to abstain.
    outcome: Tensor


def load(stem: Path) -> Data:
    records = [json.loads(line) for line in stem.with_suffix(".jsonl").open()]
    parts = [part for record in records for part in record["analysis"]["parts"]]
    is_item = torch.arange(SHORTLIST)[None] < torch.tensor([len(part["items"]) for part in parts])[:, None]

    def padded(values: Tensor) -> Tensor:
        return values.new_zeros(*is_item.shape, *values.shape[1:]).index_put((is_item,), values)

    def flags(name: str) -> Tensor:
        return padded(torch.tensor([item[name] for part in parts for item in part["items"]]))

    rows = torch.full((len(records), max(len(record["analysis"]["parts"]) for record in records)), -1)
    start = 0
    for index, record in enumerate(records):
        count = len(record["analysis"]["parts"])
        rows[index, :count] = torch.arange(start, start + count)
        start += count
    controls = [record["analysis"]["equivalents"][item["control"] or 0] for record in records for part in record["analysis"]["parts"] for item in part["items"]]
    return Data(
        cases=[record["case"] for record in records],
        features=padded(torch.from_numpy(np.fromfile(stem.with_suffix(".f32"), "<f4")).reshape(int(is_item.sum()), -1)),
        is_item=is_item,
        may_act=flags("may_act"),
        shows_done=flags("shows_done"),
        is_right=padded(torch.tensor([right for record in records for right in record["right"]])),
        control=padded(torch.tensor(controls)),
        may_skip=torch.tensor([[part["skipping"][when] for when in ("to_act", "to_finish", "unmatched")] for part in parts]),
        parts=rows,
        outcome=torch.tensor([["selected", "completed", "abstained"].index(record["case"]["expect"]["outcome"]) for record in records]),
    )
