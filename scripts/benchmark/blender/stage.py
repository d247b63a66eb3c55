"""The camera, sun and material of ../scenes/plume.yaml, in Blender, whose Z is up."""

import math
import sys
from pathlib import Path
from typing import Any

import bpy


def arguments() -> list[str]:
    return sys.argv[sys.argv.index("--") + 1:]


def assign(target: Any, **values: object) -> None:
    for name, value in values.items():
        setattr(target, name, value)


def begin(samples: int) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    assign(scene.render, engine="CYCLES", fps=24, resolution_x=256, resolution_y=256,
           film_transparent=True)
    assign(scene.cycles, samples=samples, use_denoising=False)
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(50), 0, math.radians(50)))
    bpy.context.object.data.energy = 5
    bpy.ops.object.camera_add(location=(0, -6, 1.5), rotation=(math.radians(90), 0, 0))
    scene.camera = bpy.context.object
    assign(scene.camera.data, type="ORTHO", ortho_scale=3)


def gas_material(fire: float) -> Any:
    material = bpy.data.materials.new("gas")
    material.use_nodes = True
    nodes = material.node_tree.nodes
    nodes.clear()
    gas, output = nodes.new("ShaderNodeVolumePrincipled"), nodes.new("ShaderNodeOutputMaterial")
    for name, value in ("Density", 5), ("Blackbody Intensity", fire):
        gas.inputs[name].default_value = value
    material.node_tree.links.new(gas.outputs["Volume"], output.inputs["Volume"])
    return material


def draw(frame: int, folder: Path) -> None:
    """Frames count from 0, as in pfxrender."""
    bpy.context.scene.frame_set(frame + 1)
    bpy.context.scene.render.filepath = str(folder / f"plume_{frame:04}.png")
    bpy.ops.render.render(write_still=True)
