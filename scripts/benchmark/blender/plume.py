"""Runs in Blender: bakes a burning plume with Mantaflow, and draws some of its frames with Cycles.

blender -b -P plume.py -- FOLDER RESOLUTION FRAME...

It leaves FOLDER/cache/data/*.vdb, a PNG for each FRAME (from 0), and FOLDER/seconds.json.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import bpy

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent))

import stage  # noqa: E402


def fluid_on(body: Any, kind: str) -> Any:
    modifier = body.modifiers.new(kind, "FLUID")
    modifier.fluid_type = kind
    return modifier


def build(cache: Path, resolution: int, last_frame: int) -> None:
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.25, location=(0, 0, 0.4))
    burner = bpy.context.object
    burner.hide_render = True
    stage.assign(fluid_on(burner, "FLOW").flow_settings, flow_type="BOTH", flow_behavior="INFLOW")

    bpy.ops.mesh.primitive_cube_add(location=(0, 0, 1.5), scale=(1, 1, 1.5))
    domain = bpy.context.object
    domain.data.materials.append(stage.gas_material(fire=1))
    stage.assign(fluid_on(domain, "DOMAIN").domain_settings, domain_type="GAS",
                 resolution_max=resolution, cache_directory=str(cache), cache_type="ALL",
                 cache_data_format="OPENVDB", cache_frame_end=last_frame + 1)


def main() -> None:
    words = stage.arguments()
    folder, resolution, frames = Path(words[0]), int(words[1]), [int(word) for word in words[2:]]
    stage.begin(samples=32)
    build(folder / "cache", resolution, max(frames))
    start = time.perf_counter()
    bpy.ops.fluid.bake_all()
    baked = time.perf_counter()
    for frame in frames:
        stage.draw(frame, folder)
    seconds = {"bake": baked - start, "frame": (time.perf_counter() - baked) / len(frames)}
    (folder / "seconds.json").write_text(json.dumps(seconds))


main()
