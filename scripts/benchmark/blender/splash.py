"""scenes/splash.yaml in Mantaflow, on 64 cells a side: blender -b -P splash.py -- FOLDER

It writes the seconds of the solve, and of making the surface, to FOLDER/seconds.json.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any, Callable

import bpy


def add_fluid(role: str) -> Any:
    modifier = bpy.context.object.modifiers.new("fluid", "FLUID")
    modifier.fluid_type = role
    return modifier


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    folder = Path(sys.argv[-1])
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 30

    # Blender's Z is up, and its tank is centred on the origin.
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.3, location=(0, 0, 0.7 - 1))
    ball = add_fluid("FLOW").flow_settings
    ball.flow_type = "LIQUID"
    ball.flow_behavior = "GEOMETRY"
    ball.use_initial_velocity = True
    ball.velocity_coord = (0, 0, -3)

    bpy.ops.mesh.primitive_cube_add(size=2)
    tank = add_fluid("DOMAIN").domain_settings
    tank.domain_type = "LIQUID"
    tank.resolution_max = 64
    tank.use_mesh = True
    tank.cache_type = "MODULAR"
    tank.cache_resumable = True
    tank.cache_frame_end = 24
    tank.cache_directory = str(folder / "cache")

    (folder / "seconds.json").write_text(json.dumps({
        "solve": seconds_of(bpy.ops.fluid.bake_data),
        "surface": seconds_of(bpy.ops.fluid.bake_mesh)}))


main()
