"""Saves and loads what the reader has learned."""

import hashlib
import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from .encoder import DEVICE, SentenceEncoder, load_tokenizer, load_weights
from .model import Reader
from .pack import Packer

COMMITTED = Path(__file__).parent / "reader.safetensors"


@dataclass
class Progress:
    cases: int = 0  # seen in all runs together
    schedule: float = 0  # the share of the current run that is over
    top_layers: str = ""  # the digest of the tuned layers that the weights are changes to


def load(path: Path | None, top_layers: Path) -> tuple[Reader, Packer, Progress]:
    """With no path, the reader has learned nothing yet."""
    weights = load_weights(top_layers)
    reader, progress = Reader(weights).to(DEVICE), Progress()
    if path:
        reader.load_state_dict(load_file(path))
        with safe_open(path, "pt") as file:
            progress = Progress(**json.loads(file.metadata()["progress"]))
    digest = hashlib.sha256(top_layers.read_bytes()).hexdigest()
    if progress.top_layers not in ("", digest):
        print(f"warning: {path} was trained over other top layers than {top_layers}", file=sys.stderr)
    progress.top_layers = digest
    return reader, Packer(SentenceEncoder(weights, load_tokenizer())), progress


def save(path: Path, reader: Reader, progress: Progress) -> None:
    """A run that is killed leaves the last checkpoint whole."""
    partial = path.with_suffix(".partial")
    learned = {name: weight.to("cpu", torch.float16).contiguous() for name, weight in reader.state_dict().items()}
    save_file(learned, partial, {"progress": json.dumps(asdict(progress))})
    partial.replace(path)
