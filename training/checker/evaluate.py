"""Scores the listener on what it was not trained on, alone and with the checker: python -m checker.evaluate"""

from collections import Counter
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from harm.runtime import Base, open_session
from listener.messages import KINDS, Filler, Template, requests, written
from listener.questions import screens
from listener.train import SURE, answer_logits

from . import wording
from .network import SHIPPED, Checker, load, tokenizer

LISTENER = Path(__file__).parents[2] / "crates/usher-listener/listener.onnx"
# The decider has the same numbers.
CHECKERS_SHARE, CHECKED_LABELS, PLAIN_ORDER = 0.6, 5, 0.95
BATCH = 64


class Listener:
    def __init__(self) -> None:
        self.base, self.session = Base(), open_session(LISTENER)

    def __call__(self, output: str, texts: list[str]) -> Tensor:
        outputs = (self.session.run([output], {"tokens": self.base.states(text)})[0] for text in texts)
        return torch.cat([torch.from_numpy(one) for one in outputs])


def outcome(odds: Tensor, right: int) -> str:
    return "unsure" if odds.max() < SURE else "right" if odds.argmax() == right else "wrong"


def report_messages(name: str, templates: list[Template], listener: Listener, checker: Checker) -> None:
    messages = list(map(Filler(Random(1)).fill, (template for template in templates if template.is_held_out)))
    texts = [tokenizer().encode(message.text).ids for message in messages]
    alone = listener("kinds", [message.text for message in messages])
    its = torch.cat([checker(texts[at : at + BATCH]).kinds.softmax(1) for at in range(0, len(texts), BATCH)])
    joined = torch.where(alone[:, :1] < PLAIN_ORDER, alone.lerp(its, CHECKERS_SHARE), alone)
    for model, all_odds in (("alone", alone), ("with the checker", joined)):
        counts = Counter(outcome(odds, KINDS.index(one.kind)) for odds, one in zip(all_odds, messages, strict=True))
        shares = ", ".join(f"{key} {count / len(messages):.1%}" for key, count in sorted(counts.items()))
        print(f"{len(messages)} held-out {name}, {model}: {shares}")


def report_answers(listener: Listener, checker: Checker) -> None:
    counts = {"alone": Counter[str](), "with the checker": Counter[str]()}
    for screen in screens(held_out=True):
        asked = listener("topic", [question for question, _ in screen.questions])
        all_logits = answer_logits(asked, listener("topic", screen.labels))
        for (question, right), alone in zip(screen.questions, all_logits, strict=True):
            likeliest, joined = alone[:-1].argsort(descending=True)[:CHECKED_LABELS], alone.clone()
            texts = [tokenizer().encode(question, wording.answer(screen.labels[at])).ids for at in likeliest]
            joined[likeliest] = alone[likeliest].lerp(checker(texts).verdicts, CHECKERS_SHARE)
            group = "unanswerable" if right == len(screen.labels) else "answerable"
            for own, logits in zip(counts.values(), (alone, joined), strict=True):
                own[f"{group} {outcome(logits.softmax(0)[:-1], right)}"] += 1
    for model, own in counts.items():
        print(f"{own.total()} held-out questions, {model}: {dict(sorted(own.items()))}")


if __name__ == "__main__":
    with torch.no_grad():
        models = Listener(), load(SHIPPED)
        report_messages("messages", written(), *models)
        report_messages("orders", requests(), *models)
        report_answers(*models)
