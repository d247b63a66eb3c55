"""Runs in Blender: opens a sequence of OpenVDB files that starts at 0, and draws one frame of it.

blender -b -P show_vdb.py -- FIRST_FILE FRAME FOLDER

It leaves a PNG and FOLDER/grids.json, which lists the grids that Blender found.
"""

import json
import sys
from pathlib import Path

import bpy

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent))

import stage  # noqa: E402


def main() -> None:
    first, frame, folder = stage.arguments()
    stage.begin(samples=16)
    bpy.ops.object.volume_add()
    gas = bpy.context.object.data
    stage.assign(gas, filepath=first, is_sequence=True, frame_offset=-1,
                 frame_duration=int(frame) + 1)
    gas.materials.append(stage.gas_material(fire=0))
    stage.draw(int(frame), Path(folder))
    gas.grids.load()
    Path(folder, "grids.json").write_text(json.dumps(sorted(grid.name for grid in gas.grids)))


main()
