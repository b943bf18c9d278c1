"""Usage: drive_mitsuba.py VARIANT FOLDER"""

import os
import sys
import time

# Read on import. The code that Mitsuba generates aborts LLVM 15, which it might otherwise find first.
os.environ.setdefault("DRJIT_LIBLLVM_PATH", "libLLVM-19.so")

import drjit as dr
import mitsuba as mi
import numpy as np
from hand_over import SCENE, beckmann_alpha, serve

VARIANT = sys.argv[1]
COMPILED = VARIANT.startswith("llvm")


def rgb(value):
    return {"type": "rgb", "value": value}


def bsdf(material):
    if material["type"] == "glass":
        return {"type": "dielectric", "int_ior": material["ior"], "ext_ior": 1.0}
    color = rgb(material["color"])
    if material["type"] == "diffuse":
        front = {"type": "diffuse", "reflectance": color}
    elif material["fuzz"] == 0:
        front = {"type": "conductor", "specular_reflectance": color}
    else:
        front = {"type": "roughconductor", "specular_reflectance": color, "alpha": beckmann_alpha(material["fuzz"])}
    return {"type": "twosided", "bsdf": front}


def surface(material):
    if not any(material["emission"]):
        return {"bsdf": bsdf(material)}
    if material["emitsBothSides"]:
        raise ValueError("Mitsuba has no emitter with two sides")
    return {"bsdf": bsdf(material), "emitter": {"type": "area", "radiance": rgb(material["emission"])}}


def sphere(shape):
    return {
        "type": "sphere",
        "center": shape["center"],
        "radius": shape["radius"],
        "flip_normals": shape["inward"],
        **surface(shape["material"]),
    }


def is_flipped(shape):
    """Mitsuba finds a flat triangle's front after the transform, so a mirror would turn the mesh inside out."""
    return not shape["smooth"] and bool(np.linalg.det(shape["matrix"]) < 0)


def mesh(shape):
    return {
        "type": "ply",
        "filename": shape["file"],
        "to_world": mi.ScalarTransform4f(shape["matrix"]),
        "face_normals": not shape["smooth"],
        "flip_normals": is_flipped(shape),
        **surface(shape["material"]),
    }


def skies(bottom, top):
    if bottom == top:
        return [{"type": "constant", "radiance": rgb(top)}] if any(top) else []
    blend = (np.cos(np.linspace(0, np.pi, 64))[:, None, None] + 1) / 2
    rows = (1 - blend) * bottom + blend * top
    return [{"type": "envmap", "bitmap": mi.Bitmap(rows.repeat(4, axis=1).astype(np.float32))}]


def sensor(camera, frame):
    lens = {"type": "thinlens", "aperture_radius": camera["lensRadius"], "focus_distance": camera["focusDistance"]}
    return {
        **(lens if camera["lensRadius"] > 0 else {"type": "perspective"}),
        "fov": camera["fov"],
        "fov_axis": "y",
        "near_clip": 1e-4,
        "far_clip": 1e6,
        "to_world": mi.ScalarTransform4f().look_at(camera["position"], camera["target"], camera["up"]),
        "film": {"type": "hdrfilm", "width": frame["width"], "height": frame["height"], "rfilter": {"type": "box"}},
    }


def render(frame):
    depth = frame["maxBounces"] + 1 if "maxBounces" in frame else -1
    # Roulette starts as early as Etalon's. The default of 5 would make each sample dearer.
    integrator = mi.load_dict({"type": "path", "max_depth": depth, "rr_depth": 2})
    view = mi.load_dict(sensor(SCENE["camera"], frame))
    dr.kernel_history_clear()
    start = time.perf_counter()
    pixels = np.array(integrator.render(scene, view, seed=frame["seed"], spp=frame["spp"]))
    seconds = time.perf_counter() - start
    if COMPILED:
        # Every call records the program anew. Count only the time for which its kernels ran.
        seconds = sum(kernel["execution_time"] for kernel in dr.kernel_history()) / 1000
    return pixels, seconds


mi.set_variant(VARIANT)
dr.set_thread_count(1)
dr.set_flag(dr.JitFlag.KernelHistory, COMPILED)
objects = [*map(sphere, SCENE["spheres"]), *map(mesh, SCENE["meshes"]), *skies(**SCENE["sky"])]
description = {"type": "scene", **{f"object{index}": each for index, each in enumerate(objects)}}
# Optimising merges meshes of one material, and fails if only some are flipped.
scene = mi.load_dict(description, optimize=not any(map(is_flipped, SCENE["meshes"])))
serve(f"Mitsuba {mi.__version__} {'LLVM %d' % dr.detail.llvm_version()[0] if COMPILED else 'scalar'}", render)
