"""Trains the reader for a given time. Stop it with Ctrl-C, and run the same command to resume."""

import argparse
import signal
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import torch

from . import checkpoint
from .batch import Batch, batch_of, by_length
from .cases import CALIBRATION_APPS, DATA, TEST_APPS, read_requests
from .encoder import TOP_LAYERS
from .model import Reader, summed_loss
from .pack import Packer
from .prior import Rehearsal
from .score import BUDGET, calibrate, predict, tally
from .supply import Supply

# The most tokens for a screen's controls. Training on short sequences sees more cases in its time.
BUDGETS = (48, 64, 80, 96)
WARM_UP_STEPS, DECAYING_SHARE, SAVE_SECONDS, PASSES_DRAWN = 40, 0.7, 120, 64
# Before the clock starts, a new prior trains alone: on this many cases, for this many steps.
FIRST_REHEARSED, FIRST_REHEARSALS, PRIOR_RATE = 16_000, 1200, 4e-3
REFILLED = 6000  # cases for a trained prior to go on with


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/train-reader", description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, default=Path("target/reader.safetensors"), help="where to save, and to resume from")
    add("--start-from", type=Path, default=checkpoint.COMMITTED, help="the weights that a new run starts from")
    add("--afresh", action="store_true", help="start a new run from the pretrained encoder alone")
    add("--minutes", type=float, default=120, help="the whole run's time, by the end of which the rate has decayed")
    add("--rate", type=float, default=1e-3)
    add("--batch", type=int, default=8, help="cases in one pass")
    add("--passes", type=int, default=4, help="passes in one step")
    add("--reports", type=int, default=6, help="how often to score the calibration apps and keep a copy")
    add("--data", type=Path, default=DATA)
    add("--top-layers", type=Path, default=TOP_LAYERS)
    return parser.parse_args()


def passes(supply: Supply, packer: Packer, size: int, chance: Random) -> Iterator[Batch]:
    """Cases of about one length go together, so that little is padding."""
    while True:
        packs = [
            packed
            for budget in BUDGETS
            for packed in packer.pack([supply.draw(chance) for _ in range(size * PASSES_DRAWN // len(BUDGETS))], budget)
        ]
        groups = list(by_length(packs, size))
        chance.shuffle(groups)
        yield from map(batch_of, groups)


def step(reader: Reader, optimizer: torch.optim.Optimizer, batches: list[Batch]) -> float:
    reader.merge()
    mean = 0.0
    for batch in batches:
        loss = summed_loss(reader(batch), batch) / sum(len(one.ids) for one in batches)
        loss.backward()
        mean += loss.item()
    torch.nn.utils.clip_grad_norm_(optimizer.param_groups[0]["params"], 4.0)
    optimizer.step()
    optimizer.zero_grad()
    return mean


def main() -> None:
    given = options()
    torch.set_flush_denormal(True)
    is_resumed = given.out.exists()
    source = given.out if is_resumed else None if given.afresh else given.start_from
    reader, packer, progress = checkpoint.load(source, given.top_layers)
    progress.schedule *= is_resumed
    if progress.schedule >= 1:
        raise SystemExit(f"{given.out} is finished. To go on, pass it as --start-from and name another --out.")
    given.out.parent.mkdir(parents=True, exist_ok=True)

    supply = Supply(given.data, TEST_APPS | CALIBRATION_APPS)
    unseen = packer.pack([case for case in read_requests(given.data) if case.app in CALIBRATION_APPS], BUDGET)
    drawn = passes(supply, packer, given.batch, Random(progress.cases))
    rehearsal = Rehearsal(reader.prior, Random(progress.cases))
    for batch in islice(drawn, (REFILLED if source else FIRST_REHEARSED) // given.batch):
        rehearsal.remember(batch)
    for rate in () if source else (PRIOR_RATE, PRIOR_RATE / 2):
        rehearsal.train(FIRST_REHEARSALS // 2, rate)
    learned = [weight for name, weight in reader.named_parameters() if not name.startswith("prior.")]
    optimizer = torch.optim.AdamW(learned, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    stops: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: stops.append(number))

    seconds = 60 * given.minutes
    started, saved = time.monotonic() - progress.schedule * seconds, time.monotonic()
    reported, steps, losses = int(progress.schedule * given.reports), 0, []
    while progress.schedule < 1 and not stops:
        steps += 1
        decay = min(1, (1 - progress.schedule) / DECAYING_SHARE)
        optimizer.param_groups[0]["lr"] = given.rate * min(1, steps / WARM_UP_STEPS) * decay
        batches = list(islice(drawn, given.passes))
        losses.append(step(reader, optimizer, batches))
        for batch in batches:
            rehearsal.remember(batch)
        rehearsal.train(2, PRIOR_RATE / 2 * decay)
        progress.cases += given.batch * given.passes
        progress.schedule = (time.monotonic() - started) / seconds
        if time.monotonic() > saved + SAVE_SECONDS:
            checkpoint.save(given.out, reader, progress)
            print(f"{progress.schedule:4.0%}, {progress.cases} cases: loss {sum(losses) / len(losses):.2f}", flush=True)
            saved, losses = time.monotonic(), []
        if reported < int(progress.schedule * given.reports):
            reported = int(progress.schedule * given.reports)
            checkpoint.save(given.out.with_stem(f"{given.out.stem}-{progress.cases}"), reader, progress)
            results = predict(reader, unseen)
            print(f"calibration apps after {progress.cases} cases: {tally(results, calibrate(results))}", flush=True)
    checkpoint.save(given.out, reader, progress)
    print(f"saved {given.out} after {progress.cases} cases")


if __name__ == "__main__":
    main()
