"""The drivers' end of hand-over.ts and renderers.ts."""

import json
import os
import sys
from pathlib import Path

import numpy as np

FOLDER = Path(sys.argv[-1])
SCENE = json.loads((FOLDER / "scene.json").read_text())


def beckmann_alpha(fuzz):
    """Gives reflections at normal incidence the mean square deflection of fuzzy metal: 4 alpha^2 = 2/3 fuzz^2."""
    return fuzz / 6**0.5


def serve(name, render):
    """`render` takes a frame's settings, and returns its pixels and the seconds spent tracing."""
    with os.fdopen(3, "w", buffering=1) as replies:
        print(name, file=replies)
        for line in sys.stdin:
            pixels, seconds = render(json.loads(line))
            np.asarray(pixels, dtype=np.float32).tofile(FOLDER / "pixels")
            print(seconds, file=replies)
