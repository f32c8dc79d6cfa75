"""Saves and loads what the reader has learned."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from .base import load_base
from .encoder import DEVICE
from .model import Reader

SHIPPED = Path(__file__).parents[2] / "crates/usher-reader/reader.safetensors"


@dataclass
class Progress:
    cases: int = 0  # seen in all runs together
    schedule: float = 0  # the share of the current run that is over


def load(path: Path | None) -> tuple[Reader, Progress]:
    """With no path, the reader has learned nothing yet."""
    reader, progress = Reader(load_base()).to(DEVICE), Progress()
    if path:
        reader.load_state_dict(load_file(path))
        with safe_open(path, "pt") as file:
            progress = Progress(**json.loads(file.metadata()["progress"]))
    reader.trunk.merge()
    return reader.eval(), progress


def save(path: Path, reader: Reader, progress: Progress) -> None:
    """A run that is killed leaves the last checkpoint whole."""
    partial = path.with_suffix(".partial")
    learned = {name: weight.to("cpu", torch.float16).contiguous() for name, weight in reader.state_dict().items()}
    save_file(learned, partial, {"progress": json.dumps(asdict(progress))})
    partial.replace(path)
