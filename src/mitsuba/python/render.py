"""Renders scene.xml as the mitsuba command would, if that could load the BSDFs in etalon_bsdfs.py."""

import argparse
from pathlib import Path

import mitsuba as mi

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("-m", dest="variant", default="scalar_rgb", help="llvm_ad_rgb and cuda_ad_rgb are far faster")
parser.add_argument("-D", dest="defines", action="append", default=[], metavar="NAME=VALUE")
parser.add_argument("-o", dest="output", default=str(Path(__file__).with_name("scene.exr")))
arguments = parser.parse_args()

mi.set_variant(arguments.variant)
import etalon_bsdfs  # noqa: E402, F401

scene = mi.load_file(str(Path(__file__).with_name("scene.xml")), **dict(pair.split("=", 1) for pair in arguments.defines))
mi.Bitmap(mi.render(scene)).write(arguments.output)
