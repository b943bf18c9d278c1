"""Usage: load_mitsuba.py SCENE.xml. Prints how long Mitsuba takes to load it and build its BVH."""

import sys
import time

import mitsuba as mi

mi.set_variant("scalar_rgb")
start = time.perf_counter()
mi.load_file(sys.argv[1])
print("seconds", time.perf_counter() - start)
