"""Trains the reader for a given time. Stop it with Ctrl-C, and run the same command to resume."""

import argparse
import os
import signal
import time
from itertools import chain
from pathlib import Path

import torch
from torch import Tensor

from . import checkpoint
from .batch import on_device
from .feed import Feed, Lesson, lessons
from .model import Reader, command_loss, message_loss, screen_loss
from .report import COMMANDS, Report

WARM_UP_STEPS, DECAYING_SHARE = 150, 0.7
# The layers that start from nothing learn this much faster than the changes to the base.
HEAD_START = 2
# Of every so many steps, one also learns from messages, and the others from commands.
TURNS = 4


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/train-reader", description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, default=Path("target/reader.safetensors"), help="where to save, and to resume from")
    add("--start-from", type=Path, help="weights to go on from, where a run does not start from the base alone")
    add("--minutes", type=float, default=8, help="the whole run's time, by the end of which the rate has decayed")
    add("--rate", type=float, default=5e-4)
    add("--batch", type=int, default=128, help="screens in one step")
    add("--workers", type=int, default=max(0, (os.cpu_count() or 0) - 2), help="processes that draw cases")
    add("--reports", type=int, default=4, help="how often to save, and to score what is held out")
    return parser.parse_args()


def step(reader: Reader, optimizer: torch.optim.Optimizer, lesson: Lesson, turn: int) -> Tensor:
    screens, texts = on_device(lesson[0]), on_device(lesson[2] if turn else lesson[1])
    loss = screen_loss(reader(screens), screens)
    (loss + 0.5 * (command_loss if turn else message_loss)(reader.read_texts(texts), texts)).backward()
    torch.nn.utils.clip_grad_norm_([weight for group in optimizer.param_groups for weight in group["params"]], 2.0)
    optimizer.step()
    optimizer.zero_grad()
    reader.trunk.merge()
    return loss.detach()


def main() -> None:
    given = options()
    torch.set_float32_matmul_precision("high")
    torch.backends.cuda.enable_cudnn_sdp(False)  # it makes a new plan for every length
    is_resumed = given.out.exists()
    reader, progress = checkpoint.load(given.out if is_resumed else given.start_from)
    progress.schedule *= is_resumed
    if progress.schedule >= 1:
        raise SystemExit(f"{given.out} is finished. To go on, pass it as --start-from and name another --out.")
    given.out.parent.mkdir(parents=True, exist_ok=True)

    drawn = lessons(Feed(given.batch, COMMANDS, progress.cases), given.workers)
    report = Report()
    drawn = chain([next(drawn)], drawn)  # the clock starts once cases arrive
    heads = [weight for name, weight in reader.train().named_parameters() if not name.startswith(("trunk.", "tags."))]
    groups = [{"params": [*reader.trunk.parameters(), reader.tags.weight]}, {"params": heads}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    stops: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: stops.append(number))

    seconds = 60 * given.minutes
    started = time.monotonic() - progress.schedule * seconds
    reported, losses = int(progress.schedule * given.reports), []
    for steps, lesson in enumerate(drawn, 1):
        decay = min(1, (1 - progress.schedule) / DECAYING_SHARE)
        for group, factor in zip(optimizer.param_groups, (1, HEAD_START), strict=True):
            group["lr"] = factor * given.rate * min(1, steps / WARM_UP_STEPS) * decay
        losses.append(step(reader, optimizer, lesson, steps % TURNS))
        progress.cases += given.batch
        progress.schedule = (time.monotonic() - started) / seconds
        if stops or reported < int(progress.schedule * given.reports):
            checkpoint.save(given.out, reader, progress)
            print(f"{progress.schedule:.0%}, {progress.cases} cases: loss {torch.stack(losses).mean():.2f}", flush=True)
            if not stops:
                print(*report.lines(reader.eval()), sep="\n", flush=True)
            reported, losses = int(progress.schedule * given.reports), []
            reader.train()
        if stops or progress.schedule >= 1:
            break


if __name__ == "__main__":
    main()
