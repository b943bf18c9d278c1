"""Usage: drive_flip.py FOLDER WIDTH HEIGHT. The other end is flip-evaluator.ts."""

import json
import os
import sys
import time
from importlib.metadata import version
from pathlib import Path

import flip_evaluator
import numpy as np

FOLDER = Path(sys.argv[1])
SHAPE = (int(sys.argv[3]), int(sys.argv[2]), 3)
PAIR = [np.fromfile(FOLDER / name, dtype=np.float32).reshape(SHAPE) for name in ("reference", "candidate")]

with os.fdopen(3, "w", buffering=1) as replies:
    print(f"flip-evaluator {version('flip-evaluator')}", file=replies)
    for line in sys.stdin:
        request = json.loads(line)
        parameters = {"ppd": request["pixelsPerDegree"]} if "pixelsPerDegree" in request else {}
        start = time.perf_counter()
        errors, _, _ = flip_evaluator.evaluate(
            *PAIR, request["range"], inputsRGB=False, applyMagma=False, computeMeanError=False, parameters=parameters
        )
        # Its own mean is slower, and is summed in f32.
        mean = errors.mean(dtype=np.float64)
        seconds = time.perf_counter() - start
        errors.tofile(FOLDER / "map")
        print(json.dumps({"mean": mean, "seconds": seconds}), file=replies)
