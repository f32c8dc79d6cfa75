"""Learns how far to trust the checker beside the pair, from what `cases opinions` prints for the calibration apps."""

import json
import sys
from pathlib import Path

from reader.pair import calibrate

TRUST = Path(__file__).parents[2] / "crates/usher-checker/trust.json"
# Of the answers that are taken, among those that the checker has read.
MAX_WRONG = {"act": 0.024, "done": 0.026}

if __name__ == "__main__":
    cases = [[opinion for opinion in json.loads(line) if opinion["review"]] for line in sys.stdin]
    TRUST.write_text(json.dumps(calibrate(cases, "review", 0.2, MAX_WRONG)) + "\n")
