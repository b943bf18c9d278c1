"""Writes images with OpenEXR and NumPy, and beside each, as NAME.expected, the RGB floats that they read from it.

Usage: write_images.py FOLDER [EXR...]. The given files get only an .expected file.
"""

import sys
from pathlib import Path

import numpy as np
import OpenEXR

folder = Path(sys.argv[1])
random = np.random.default_rng(1)


def expect(name, rgb):
    np.ascontiguousarray(rgb, "<f4").tofile(folder / f"{name}.expected")


def expect_exr(path, prefix="", part=0):
    file = OpenEXR.File(str(path), separate_channels=True)
    header, channels = file.header(part), file.channels(part)
    names = [prefix + c for c in "RGB"]
    if names[0] not in channels:
        names = 3 * [prefix + ("Y" if prefix + "Y" in channels else "G")]
    data = np.stack([channels[name].pixels.astype("f4") for name in names], -1)
    (x, y), _ = header["dataWindow"]
    (left, top), (right, bottom) = header["displayWindow"]
    rows, columns = np.mgrid[top - y : bottom - y + 1, left - x : right - x + 1]
    inside = (rows >= 0) & (rows < data.shape[0]) & (columns >= 0) & (columns < data.shape[1])
    shown = np.zeros((*rows.shape, 3), "f4")
    shown[inside] = data[rows[inside], columns[inside]]
    expect(path.name, shown)


def noisy(dtype, height=275, width=67):
    ramp = np.linspace(0.02, 6, width) * np.linspace(0.1, 1, height)[:, None]
    values = ramp * random.uniform(0.8, 1.2, (height, width))
    values[8:24, 8:24] = 0.5
    return (1000 * values if dtype == "u4" else values).astype(dtype)


def box(*corners):
    return tuple(np.array(corner, "i4") for corner in corners)


def write(name, header, channels, prefix=""):
    path = folder / f"{name}.exr"
    if prefix + "R" in channels:
        np.stack([channels[prefix + c] for c in "RGB"], -1).astype("<f4").tofile(f"{path}.original")
    OpenEXR.File(header, channels).write(str(path))
    expect_exr(path, prefix)


def rgb(dtype, prefix="", **size):
    return {prefix + c: noisy(dtype, **size) for c in "RGB"}


for path in sys.argv[2:]:
    expect_exr(Path(path))

for name in "NO RLE ZIPS ZIP PIZ PXR24 B44 B44A DWAA DWAB".split():
    header = {"compression": getattr(OpenEXR, f"{name}_COMPRESSION")}
    for dtype in ["f2", "f4", "u4"]:
        write(f"{name}-{dtype}", dict(header), {**rgb(dtype), "A": noisy("f2"), "Z": noisy("f4")})
    write(f"{name}-wide", dict(header), rgb("f4", height=37, width=701))
    write(f"{name}-grey", dict(header), {"Y": noisy("f2")})
    write(f"{name}-perceptual", dict(header), {"Y": OpenEXR.Channel("Y", noisy("f2"), 1, 1, True)})
    layers = {**rgb("f2", "Albedo."), **rgb("f2"), **rgb("f4", "chosen."), "id": noisy("u4"), "luma.Y": noisy("f2")}
    write(f"{name}-layers", dict(header), layers, "chosen.")
    write(f"{name}-main", dict(header), {**rgb("f2", "Albedo."), **rgb("f2")})
    windows = {"dataWindow": box((-5, 7), (61, 281)), "displayWindow": box((2, -3), (80, 200))}
    write(f"{name}-windows", {**header, **windows, "lineOrder": OpenEXR.DECREASING_Y}, rgb("f2"))
    tiles = OpenEXR.TileDescription()
    tiles.xSize, tiles.ySize = 48, 40
    write(f"{name}-tiles", {**header, **windows, "type": OpenEXR.tiledimage, "tiles": tiles}, rgb("f2"))

parts = [OpenEXR.Part({"compression": OpenEXR.PIZ_COMPRESSION}, rgb("f2"), name) for name in ["first", "chosen"]]
OpenEXR.File(parts).write(str(folder / "parts-layers.exr"))
expect_exr(folder / "parts-layers.exr", part=1)

for dtype in ["<f2", "<f4", ">f4", "<f8", "u1", "<u2", ">u2"]:
    values = random.uniform(0, 255, (5, 7, 4)).astype(dtype)
    scaled = values / np.iinfo(dtype).max if "u" in dtype else values
    arrays = {
        "rgba": values,
        "fortran": np.asfortranarray(values[..., :3]),
        "planes": np.ascontiguousarray(values.transpose(2, 0, 1)),
        "batch": np.ascontiguousarray(values.transpose(2, 0, 1))[None],
        "grey": values[..., 0],
    }
    for shape, array in arrays.items():
        name = f"{shape}-{dtype.replace('<', '').replace('>', 'big-')}.npy"
        np.save(folder / name, array)
        expect(name, scaled[..., [0, 0, 0] if shape == "grey" else [0, 1, 2]])
