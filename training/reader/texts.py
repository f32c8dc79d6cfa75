"""The reader's sequences that hold no screen: a chat message, or a request with a proposed command."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from .encoder import MAX_TEXT
from .messages import KINDS, Message
from .pack import TAG

START, END = 101, 102


@dataclass
class Text:
    ids: list[int]
    tags: list[list[int]]
    allowed: list[int]  # the places of the tokens that may be pointed at
    right: list[int]  # and of those that should be
    kind: int = 0


@dataclass
class Texts:
    """All but `kinds` are by text and token."""

    ids: Tensor
    tags: Tensor
    is_token: Tensor
    allowed: Tensor
    right: Tensor
    kinds: Tensor


def of_message(message: Message, tokenizer: Tokenizer) -> Text:
    encoded = tokenizer.encode(message.text, add_special_tokens=False)
    ids, starts = [START, *encoded.ids[:MAX_TEXT], END], [start for start, _ in encoded.offsets[:MAX_TEXT]]
    marked = [at for at, start in enumerate(starts, 1) if any(low <= start < high for low, high in message.marks)]
    return Text(ids, [[TAG["message"], 0, 0]] * len(ids), list(range(len(ids))), marked, KINDS.index(message.kind))


def read_commands(path: Path) -> dict[str, list[Text]]:
    """What `cases commands` writes, by the set that each is in. A command that code refuses has no tokens."""
    sets: dict[str, list[Text]] = {}
    for line in map(json.loads, path.read_text().splitlines()):
        text = Text(line["ids"], line["tags"], line["items"], [line["items"][at] for at in line["right"]], line["holds"])
        sets.setdefault(line["set"], []).append(text)
    return sets


def batch_of_texts(texts: list[Text]) -> Texts:
    shape = len(texts), -(-max(len(text.ids) for text in texts) // 8) * 8
    ids, tags = np.zeros(shape, np.int64), np.zeros((*shape, 3), np.int64)
    is_token, allowed, right = (np.zeros(shape, bool) for _ in range(3))
    for row, text in enumerate(texts):
        filled = row, slice(len(text.ids))
        ids[filled], tags[filled], is_token[filled] = text.ids, text.tags, True
        allowed[row, text.allowed], right[row, text.right] = True, True
    return Texts(*map(torch.from_numpy, (ids, tags, is_token, allowed, right, np.array([text.kind for text in texts]))))
