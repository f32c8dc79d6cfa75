"""Trains the checker. It goes on from WEIGHTS if that exists, and otherwise from the shipped model."""

import argparse
import os
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import mean

import torch
from safetensors.torch import save_file
from torch import multiprocessing, nn

from .lessons import lessons
from .network import DEVICE, SHIPPED, Checker, load

# Three times this rate undoes much of what the base knows.
RATE, WARM_UP_STEPS = 3e-4, 30
# The rate is steady until this share of the time is left, and then decays to nothing.
DECAY = 0.7
# A run ends by averaging with the weights that it went on from, which does better than either on the calibration apps.
SHIPPED_SHARE = 0.25
REPORT_EVERY, MAX_WORKERS = 400, 4


def save(model: Checker, weights: Path) -> None:
    save_file({name: tensor.clone() for name, tensor in model.state_dict().items()}, weights)


def work(model: Checker, options: argparse.Namespace, start: float, worker: int) -> None:
    """Workers update the shared weights without waiting for each other. All but the first use only idle cores."""
    os.nice(19 if worker else 0)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.02, betas=(0.9, 0.98), fused=True)
    losses = defaultdict(list)
    for step, (subject, lesson) in enumerate(lessons(options.proposals, Random(start + worker)), 1):
        left = 1 - (time.time() - start) / (60 * options.minutes)
        if left <= 0:
            return
        optimizer.param_groups[0]["lr"] = options.rate * min(step / WARM_UP_STEPS, left / DECAY, 1)
        loss = lesson(model)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        losses[subject].append(loss.item())
        if step % REPORT_EVERY == 0:
            means = ", ".join(f"{subject} {mean(own):.3f}" for subject, own in sorted(losses.items()))
            print(f"worker {worker}, step {step}, {left:.0%} of the time left: {means}", flush=True)
            losses.clear()
            if not worker:
                save(model, options.weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proposals", type=Path, help="what `cases commands training` prints")
    parser.add_argument("weights", type=Path)
    parser.add_argument("--minutes", type=float, default=90)
    parser.add_argument("--rate", type=float, default=RATE)
    parser.add_argument("--afresh", action="store_true", help="start from the base")
    options = parser.parse_args()
    torch.set_num_threads(1)
    model = Checker().to(DEVICE) if options.afresh else load(options.weights if options.weights.exists() else SHIPPED)
    count, start = (os.cpu_count() or 1) if DEVICE == "cpu" else 1, time.time()
    model.share_memory()
    for worker in range(1, min(count, MAX_WORKERS)):
        multiprocessing.get_context("fork").Process(
            target=work, args=(model, options, start, worker), daemon=True
        ).start()
    try:
        work(model, options, start, 0)
        if not options.afresh:
            for own, shipped in zip(model.parameters(), load(SHIPPED).parameters(), strict=True):
                own.data.lerp_(shipped.data, SHIPPED_SHARE)
    finally:
        save(model, options.weights)


if __name__ == "__main__":
    main()
