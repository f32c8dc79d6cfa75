"""How the reader does each of its jobs on what is held out for tuning. The test sets are not read here."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch

from .batch import on_device
from .cases import CALIBRATION_APPS, DATA, read_requests
from .messages import Filler, requests, written
from .model import Notes, Reader, normalised
from .pack import Packer
from .score import calibrate, first_choice_share, predict, tally
from .steps import steps
from .texts import Text, Texts, batch_of_texts, of_message, read_commands

COMMANDS = Path(__file__).parents[2] / "target/commands.jsonl"
# The decider goes by a message's kind from this probability on.
SURE = 0.8
MISMATCHES_ACCEPTED = 0.012


def noted(reader: Reader, texts: list[Text]) -> Iterator[tuple[Notes, Texts]]:
    for start in range(0, len(texts), 128):
        batch = on_device(batch_of_texts(texts[start : start + 128]))
        yield reader.read_texts(batch), batch


def on_messages(reader: Reader, texts: list[Text]) -> str:
    counts = Counter[str]()
    for notes, batch in noted(reader, texts):
        odds, kinds = notes.kinds.softmax(1).max(1)
        counts["right"] += int(((odds >= SURE) & (kinds == batch.kinds)).sum())
        counts["unsure"] += int((odds < SURE).sum())
        counts["wrong"] += int(((odds >= SURE) & (kinds != batch.kinds)).sum())
        counts["marked exactly"] += int((((notes.marks > 0) & batch.allowed) == batch.right).all(1).sum())
    return ", ".join(f"{key} {count / len(texts):.1%}" for key, count in counts.items()) + f" of {len(texts)}"


def on_commands(reader: Reader, texts: list[Text]) -> str:
    read = [text for text in texts if text.ids]
    fits = torch.cat([normalised(notes.faults, batch.allowed)[:, 0].exp() for notes, batch in noted(reader, read)])
    holds = torch.tensor([bool(text.kind) for text in read], device=fits.device)
    right = sum(text.kind for text in texts)
    threshold = fits[~holds].sort(descending=True).values[int(MISMATCHES_ACCEPTED * (len(texts) - right))]
    refused, by_code = 1 - (fits[holds] > threshold).sum() / right, 1 - holds.sum() / right
    return f"above {threshold:.3f}, {refused:.1%} of {right} right ones are refused, {by_code:.1%} by code"


class Report:
    def __init__(self) -> None:
        packer, filler = Packer(), Filler(Random(1))
        labelled = [case for case in read_requests(DATA) if case.app in CALIBRATION_APPS]
        self.screens = {"requests": packer.pack(labelled), "steps": packer.pack(steps(of_calibration_apps=True))}
        self.messages = {
            name: [of_message(filler.fill(line), packer.encoder.tokenizer) for line in lines if line.is_held_out]
            for name, lines in (("messages", written()), ("orders", requests()))
        }
        self.commands = read_commands(COMMANDS)["tuning"]

    @torch.no_grad()
    def lines(self, reader: Reader) -> list[str]:
        lines = [f"  {name}: {on_messages(reader, texts)}" for name, texts in self.messages.items()]
        for name, packs in self.screens.items():
            results = predict(reader, packs)
            lines.append(f"  {name}: {tally(results, calibrate(results))}; first {first_choice_share(results):.1%}")
        return [*lines, f"  commands: {on_commands(reader, self.commands)}"]
