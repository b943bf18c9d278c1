"""Usage: blender --background --python drive_cycles.py -- FOLDER. The scene keeps Etalon's axes, with y up."""

import json
import math
import sys
import time
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector

sys.path.append(str(Path(__file__).parent))
from hand_over import FOLDER, serve

SCENE = json.loads((FOLDER / "scene.json").read_text())


def node(tree, kind, inputs=(), **properties):
    """Adds a node, and returns its outputs. `inputs` maps a socket to a value, or to another node's output."""
    added = tree.nodes.new(kind)
    for name, value in properties.items():
        setattr(added, name, value)
    for socket, value in dict(inputs).items():
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, added.inputs[socket])
        else:
            added.inputs[socket].default_value = value
    return added.outputs


def empty_tree(owner):
    owner.use_nodes = True
    owner.node_tree.nodes.clear()
    return owner.node_tree


def rgba(color):
    return (*color, 1)


def roughness(material):
    # The Beckmann alpha of src/mitsuba/scattering.ts.
    return math.sqrt(material.get("fuzz", 0) / 6**0.5)


def shader(material, per_point=False):
    """With `per_point`, colour and roughness come from the attributes of a point cloud."""
    made = bpy.data.materials.new("")
    tree = empty_tree(made)

    def parameter(name, socket, constant):
        return node(tree, "ShaderNodeAttribute", attribute_name=name)[socket] if per_point else constant

    if material["type"] == "glass":
        surface = node(tree, "ShaderNodeBsdfGlass", {"IOR": material["ior"]}, distribution="SHARP")[0]
    else:
        inputs = {"Color": parameter("albedo", "Color", rgba(material["color"]))}
        if material["type"] == "diffuse":
            surface = node(tree, "ShaderNodeBsdfDiffuse", inputs)[0]
        else:
            inputs["Roughness"] = parameter("roughness", "Fac", roughness(material))
            surface = node(tree, "ShaderNodeBsdfGlossy", inputs, distribution="BECKMANN")[0]
    if any(material["emission"]):
        dark = 0 if material["emitsBothSides"] else node(tree, "ShaderNodeNewGeometry")["Backfacing"]
        strength = node(tree, "ShaderNodeMath", {0: 1, 1: dark}, operation="SUBTRACT")[0]
        emission = node(tree, "ShaderNodeEmission", {"Color": rgba(material["emission"]), "Strength": strength})[0]
        surface = node(tree, "ShaderNodeAddShader", {0: surface, 1: emission})[0]
    node(tree, "ShaderNodeOutputMaterial", {"Surface": surface})
    return made


def add_object(data, matrix):
    added = bpy.data.objects.new("", data)
    added.matrix_world = matrix
    scene.collection.objects.link(added)
    return added


def read_ply(file):
    header, body = Path(file).read_bytes().split(b"end_header\n", 1)
    count = int(header.split(b"element vertex ")[1].split()[0])
    vertices = np.frombuffer(body, "<f4", count * header.count(b"property float")).reshape(count, -1)
    return vertices, np.frombuffer(body, "u1, 3<i4", offset=vertices.nbytes)["f1"]


def add_mesh(shape):
    if shape["smooth"]:
        raise ValueError("vertex normals are not handed to Cycles")
    vertices, triangles = read_ply(shape["file"])
    mesh = bpy.data.meshes.new("")
    mesh.from_pydata(vertices.tolist(), [], triangles.tolist())
    mesh.materials.append(shader(shape["material"]))
    add_object(mesh, Matrix(shape["matrix"]))


def add_point_cloud(spheres):
    """True spheres, all of one type of material."""
    materials = [sphere["material"] for sphere in spheres]
    mesh = bpy.data.meshes.new("")
    mesh.from_pydata([sphere["center"] for sphere in spheres], [], [])
    for name, kind, field, values in [
        ("size", "FLOAT", "value", [sphere["radius"] for sphere in spheres]),
        ("albedo", "FLOAT_VECTOR", "vector", [material["color"] for material in materials]),
        ("roughness", "FLOAT", "value", [roughness(material) for material in materials]),
    ]:
        mesh.attributes.new(name, kind, "POINT").data.foreach_set(field, np.ravel(values).tolist())
    tree = bpy.data.node_groups.new("", "GeometryNodeTree")
    tree.inputs.new("NodeSocketGeometry", "Geometry")
    tree.outputs.new("NodeSocketGeometry", "Geometry")
    outputs = node(tree, "GeometryNodeInputNamedAttribute", {"Name": "size"}, data_type="FLOAT")
    size = next(socket for socket in outputs if socket.enabled)
    points = node(tree, "GeometryNodeMeshToPoints", {"Mesh": node(tree, "NodeGroupInput")[0], "Radius": size})[0]
    shaded = node(tree, "GeometryNodeSetMaterial", {"Geometry": points, "Material": shader(materials[0], True)})[0]
    node(tree, "NodeGroupOutput", {0: shaded})
    add_object(mesh, Matrix()).modifiers.new("", "NODES").node_group = tree


def add_spheres(spheres):
    clouds = {}
    for sphere in spheres:
        material = sphere["material"]
        if sphere["inward"] or any(material["emission"]):
            raise ValueError("inward and emitting spheres are not handed to Cycles")
        if material["type"] == "glass":
            # Rays do not hit a point from its inside, so glass must be triangles.
            bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=4, radius=sphere["radius"], location=sphere["center"])
            bpy.ops.object.shade_smooth()
            bpy.context.object.data.materials.append(shader(material))
        else:
            clouds.setdefault(material["type"], []).append(sphere)
    for cloud in clouds.values():
        add_point_cloud(cloud)


def add_sky(bottom, top):
    scene.world = bpy.data.worlds.new("")
    # A smooth sky gains nothing from shadow rays.
    scene.world.cycles.sampling_method = "NONE"
    tree = empty_tree(scene.world)
    color = rgba(top)
    if bottom != top:
        direction = node(tree, "ShaderNodeTexCoord")["Generated"]
        y = node(tree, "ShaderNodeSeparateXYZ", {0: direction})["Y"]
        slope, middle = (Vector(top) - Vector(bottom)) / 2, (Vector(top) + Vector(bottom)) / 2
        color = node(tree, "ShaderNodeVectorMath", {0: y, 1: slope, 2: middle}, operation="MULTIPLY_ADD")[0]
    node(tree, "ShaderNodeOutputWorld", {"Surface": node(tree, "ShaderNodeBackground", {"Color": color})[0]})


def add_camera(camera):
    if camera["lensRadius"] > 0:
        raise ValueError("a thin lens is not handed to Cycles")
    back = (Vector(camera["position"]) - Vector(camera["target"])).normalized()
    right = Vector(camera["up"]).cross(back).normalized()
    rotation = Matrix((right, back.cross(right), back)).transposed().to_4x4()
    lens = bpy.data.cameras.new("")
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(camera["fov"])
    lens.clip_start, lens.clip_end = 1e-4, 1e6
    scene.camera = add_object(lens, Matrix.Translation(camera["position"]) @ rotation)


def configure(owner, **settings):
    for name, value in settings.items():
        setattr(owner, name, value)


def timed_render(spp):
    scene.cycles.samples = spp
    scene.update_tag()  # Persistent data would otherwise keep the last settings.
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


def last_pixels():
    file = str(FOLDER / "image.exr")
    bpy.data.images["Render Result"].save_render(file)
    image = bpy.data.images.load(file)
    pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    bpy.data.images.remove(image)
    return pixels[::-1, :, :3]


def render(frame):
    configure(scene.render, resolution_x=frame["width"], resolution_y=frame["height"])
    # Cycles does not count the first bounce: its 0 is direct light.
    bounces = frame["maxBounces"] - 1
    configure(scene.cycles, seed=frame["seed"], max_bounces=bounces)
    configure(scene.cycles, diffuse_bounces=bounces, glossy_bounces=bounces, transmission_bounces=bounces)
    fixed_costs = timed_render(1)
    seconds = timed_render(1 + frame["spp"]) - fixed_costs
    return last_pixels(), seconds


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
configure(scene.render, engine="CYCLES", threads_mode="FIXED", threads=1, use_persistent_data=True)
configure(scene.render.image_settings, file_format="OPEN_EXR", color_depth="32", exr_codec="NONE")
configure(scene.cycles, use_denoising=False, use_adaptive_sampling=False, pixel_filter_type="BOX")
configure(scene.cycles, sample_clamp_indirect=0, blur_glossy=0, light_sampling_threshold=0)
add_camera(SCENE["camera"])
add_sky(**SCENE["sky"])
add_spheres(SCENE["spheres"])
for each in SCENE["meshes"]:
    add_mesh(each)
# The first render builds the BVH, which persistent data then keeps.
configure(scene.render, resolution_x=4, resolution_y=4)
timed_render(1)
serve(f"Cycles {bpy.app.version_string}", render)
