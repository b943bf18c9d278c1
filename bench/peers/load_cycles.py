"""Usage: blender --background --python load_cycles.py -- SCENE.glb. Prints the time to import it and render one sample."""

import sys
import time

import bpy
import numpy

# Blender 3.4's importer uses this alias, which later NumPy has dropped.
numpy.bool = bool

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.render.resolution_x = scene.render.resolution_y = 4
scene.cycles.samples = 1
scene.cycles.use_denoising = False
start = time.perf_counter()
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
bpy.ops.object.camera_add()
scene.camera = bpy.context.object
bpy.ops.render.render()
print("seconds", time.perf_counter() - start)
