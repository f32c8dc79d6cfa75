"""Writes the cases on which a test checks that Rust reads as Python does."""

import json
from pathlib import Path

import torch

from . import checkpoint
from .batch import ACT, PROVE, batch_of, on_device
from .cases import DATA, read_requests
from .model import Reader
from .pack import Packed, Packer
from .score import words_of
from .steps import steps
from .wire import request_of

PARITY = Path(__file__).parent / "parity.jsonl"
CASES, MAX_CONTROLS = 40, 45


@torch.no_grad()
def expected(reader: Reader, packed: Packed) -> str:
    ranks, _, spans = (tensor[0] for tensor in reader(on_device(batch_of([packed]))))
    acts: dict[str, float] = {}
    values: dict[str, str] = {}
    for choice, rank, span in zip(packed.choices, ranks.exp(), spans, strict=True):
        if choice.answer and choice.answer.target:
            acts[choice.answer.target] = round(acts.get(choice.answer.target, 0) + float(rank[ACT]), 3)
            words, sureness = words_of(packed, span)
            values |= {choice.answer.target: words} if choice.is_field and words and sureness > 0.9 else {}
    done = round(float(ranks.exp()[1, ACT] + ranks.exp()[:, PROVE].sum()), 3)
    likely = {target: rank for target, rank in acts.items() if rank > 0.02}
    values = {target: words for target, words in values.items() if target in likely}
    return json.dumps({"request": request_of(packed.case), "acts": likely, "values": values, "done": done})


def main() -> None:
    reader, _ = checkpoint.load(checkpoint.SHIPPED)
    small = [case for case in read_requests(DATA) + steps(True) if len(case.controls) <= MAX_CONTROLS]
    packs = Packer().pack(small[:: len(small) // CASES][:CASES])
    PARITY.write_text("".join(expected(reader, packed) + "\n" for packed in packs))


if __name__ == "__main__":
    main()
