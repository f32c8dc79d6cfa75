"""Draws and packs batches in other processes, so that a GPU does not wait for them."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from .base import MAX_TOKENS
from .batch import Batch, batch_of, by_length
from .cases import CALIBRATION_APPS, DATA, TEST_APPS
from .messages import drawn_messages
from .pack import Packer
from .supply import Supply
from .texts import Text, Texts, batch_of_texts, of_message, read_commands

# The most tokens for a screen's controls.
BUDGETS = (80, 144, 208, 208, 272)
BATCHES_DRAWN = 12
# The share of cases with no likeness, which makes the encoder itself compare the words.
UNAIDED = 0.2

Lesson = tuple[Batch, Texts, Texts]  # screens, messages and commands


class Feed(IterableDataset):
    def __init__(self, size: int, commands: Path, seed: int) -> None:
        self.size, self.commands, self.seed = size, commands, seed
        self.proposals = size // 2  # there are few commands, which more in a step would have it learn by heart

    def __iter__(self) -> Iterator[Lesson]:
        worker = get_worker_info()
        chance, packer = Random(f"{self.seed} {worker and worker.id}"), Packer()
        messages = (of_message(message, packer.encoder.tokenizer) for message in drawn_messages(chance))
        commands = read_commands(self.commands)["training"]
        fitting, faulty = ([text for text in commands if text.ids and text.kind == holds] for holds in (1, 0))
        for screens in self.screens(packer, chance):
            drawn = chance.choices(fitting, k=4 * self.proposals // 3) + chance.choices(faulty, k=8 * self.proposals // 3)
            yield screens, batch_of_texts([next(messages) for _ in range(self.size)]), self.alike(drawn, chance)

    def alike(self, texts: list[Text], chance: Random) -> Texts:
        """A quarter of the texts, of about one length."""
        start = chance.randrange(4) * self.proposals
        return batch_of_texts(sorted(texts, key=lambda text: len(text.ids))[start : start + self.proposals])

    def screens(self, packer: Packer, chance: Random) -> Iterator[Batch]:
        """Cases of about one length go together, so that little is padding."""
        supply = Supply(DATA, TEST_APPS | CALIBRATION_APPS)
        while True:
            cases = [supply.draw(chance) for _ in range(self.size * BATCHES_DRAWN)]
            packs = [one for one in packer.pack(cases, lambda: chance.choice(BUDGETS)) if len(one.ids) <= MAX_TOKENS]
            for packed in packs:
                # The sentence encoder has learned the phrasings by heart.
                packed.likeness *= packed.case.kind != "phrasing" and chance.random() > UNAIDED
            groups = list(by_length(packs, self.size))
            chance.shuffle(groups)
            yield from map(batch_of, groups)


def lessons(feed: Feed, workers: int) -> Iterator[Lesson]:
    if not workers:
        return iter(feed)
    torch.multiprocessing.set_sharing_strategy("file_system")
    options = {"multiprocessing_context": "spawn", "prefetch_factor": BATCHES_DRAWN, "in_order": False}
    return iter(DataLoader(feed, batch_size=None, num_workers=workers, **options))
