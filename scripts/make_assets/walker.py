"""A skinned traveller, 1.8 high, who faces +Z and walks on the spot with a torch held out."""

import json
import math
import struct
from dataclasses import dataclass, field
from typing import Any, Sequence

import numpy as np

from .canvas import rgb

Vector = tuple[float, float, float]

# Each joint's parent, and its place at rest in model space.
JOINTS: dict[str, tuple[str, Vector]] = {
    "hips": ("", (0, 0.9, 0)),
    "chest": ("hips", (0, 1.15, 0)),
    "head": ("chest", (0, 1.46, 0)),
    **{f"{name}_{side}": (parent.format(side), (sign * x, y, 0))
       for side, sign in (("left", 1), ("right", -1))
       for name, parent, x, y in (
           ("thigh", "hips", 0.1, 0.88), ("knee", "thigh_{}", 0.1, 0.49),
           ("foot", "knee_{}", 0.1, 0.09), ("arm", "chest", 0.23, 1.37),
           ("elbow", "arm_{}", 0.25, 1.11), ("hand", "elbow_{}", 0.25, 0.85))},
    "torch": ("hand_right", (-0.25, 0.85, 0.46)),
}
SIDES = 12
KEYS = 24
COAT, CLOTH, LEATHER, SKIN, HAT, DARK = "3f7f8c", "8a7c68", "5a3820", "e8b088", "a83c30", "18100c"


@dataclass
class Body:
    positions: list[Vector] = field(default_factory=list)
    colors: list[Sequence[float]] = field(default_factory=list)
    joints: list[Sequence[int]] = field(default_factory=list)
    weights: list[Sequence[float]] = field(default_factory=list)
    triangles: list[Sequence[int]] = field(default_factory=list)

    def tube(self, color: str, origin: Vector, rings: Sequence[tuple[float, float, str]],
             along_z: bool = False, flatten: float = 1) -> None:
        """Rings of (distance along the axis, radius, the joints that share it), in rising order."""
        for number, (along, radius, names) in enumerate(rings):
            joints = [list(JOINTS).index(name) for name in names.split()]
            start = len(self.positions)
            for side in range(SIDES):
                x = radius * math.sin(math.tau * side / SIDES)
                z = radius * math.cos(math.tau * side / SIDES) * flatten
                y, z = (-z, along) if along_z else (along, z)
                self.positions.append((origin[0] + x, origin[1] + y, origin[2] + z))
                self.colors.append((rgb(color) ** 2.2).tolist())
                self.joints.append((joints + [0] * 3)[:4])
                self.weights.append(([1 / len(joints)] * len(joints) + [0] * 3)[:4])
                if number > 0:
                    a, b = start + side, start + (side + 1) % SIDES
                    self.triangles += [(a - SIDES, b - SIDES, b), (a - SIDES, b, a)]

    def ball(self, color: str, centre: Vector, radius: float, joint: str) -> None:
        angles = [math.pi * (0.02 + 0.96 * i / 6) for i in range(7)]
        self.tube(color, centre,
                  [(-radius * math.cos(a), radius * math.sin(a), joint) for a in angles])

    def normals(self) -> Any:
        corners = np.array(self.positions)[np.array(self.triangles)]
        faces = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        sums = np.zeros((len(self.positions), 3))
        for triangle, face in zip(self.triangles, faces):
            sums[list(triangle)] += face
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def add_limbs(body: Body, side: str, sign: int) -> None:
    thigh, knee, foot, arm, elbow, hand = (
        f"{name}_{side}" for name in ("thigh", "knee", "foot", "arm", "elbow", "hand"))
    leg = (0.1 * sign, 0, 0)
    body.tube(CLOTH, leg, [(0.3, 0.058, knee), (0.43, 0.068, knee),
                           (0.49, 0.072, f"{knee} {thigh}"), (0.56, 0.076, thigh),
                           (0.9, 0.09, thigh)])
    body.tube(LEATHER, leg, [(0.04, 0.06, foot), (0.14, 0.058, knee), (0.34, 0.08, knee),
                             (0.35, 0.05, knee)])
    body.tube(LEATHER, (0.1 * sign, 0.05, 0), [(-0.08, 0.001, foot), (-0.06, 0.06, foot),
                                               (0.13, 0.062, foot), (0.19, 0.001, foot)],
              along_z=True, flatten=0.8)
    body.tube(COAT, (0.24 * sign, 0, 0), [
        (0.9, 0.03, elbow), (0.91, 0.062, elbow), (1.05, 0.055, elbow),
        (1.11, 0.058, f"{elbow} {arm}"), (1.18, 0.06, arm), (1.36, 0.07, arm), (1.42, 0.001, arm)])
    body.ball(SKIN, JOINTS[hand][1], 0.055, hand)
    body.ball(DARK, (0.052 * sign, 1.6, 0.118), 0.018, "head")


def build_body() -> Body:
    body = Body()
    body.tube(COAT, (0, 0, 0), [
        (0.72, 0.1, "hips"), (0.68, 0.26, "hips"), (0.98, 0.18, "hips"), (1.12, 0.19, "hips chest"),
        (1.34, 0.22, "chest"), (1.43, 0.15, "chest"), (1.46, 0.001, "chest")], flatten=0.78)
    body.tube(LEATHER, (0, 0, 0), [(0.95, 0.198, "hips"), (1.02, 0.192, "hips")], flatten=0.8)
    body.tube(HAT, (0, 0, 0), [(1.39, 0.13, "chest"), (1.44, 0.145, "chest"), (1.5, 0.08, "head")])
    body.tube(LEATHER, (0, 0, -0.22), [(1.02, 0.001, "chest"), (1.04, 0.16, "chest"),
                                       (1.3, 0.16, "chest"), (1.38, 0.001, "chest")], flatten=0.7)
    body.ball(SKIN, (0, 1.58, 0), 0.135, "head")
    body.ball(SKIN, (0, 1.56, 0.14), 0.03, "head")
    body.tube(HAT, (0, 0, -0.01), [(1.66, 0.1, "head"), (1.65, 0.25, "head"), (1.69, 0.135, "head"),
                                   (1.79, 0.09, "head"), (1.83, 0.001, "head")])
    add_limbs(body, "left", 1)
    add_limbs(body, "right", -1)
    grip = JOINTS["hand_right"][1]
    body.tube(LEATHER, grip, [(-0.14, 0.001, "hand_right"), (-0.13, 0.018, "hand_right"),
                              (0.36, 0.026, "hand_right")], along_z=True)
    body.tube(DARK, grip, [(0.33, 0.02, "torch"), (0.36, 0.045, "torch"), (0.45, 0.05, "torch"),
                           (0.47, 0.001, "torch")], along_z=True)
    return body


def stride(phase: float) -> dict[str, float]:
    """Each joint's turn about X in degrees, through two steps. Negative swings a limb forward."""
    angles = {"chest": 4 + 1.5 * math.cos(2 * phase), "head": -3.0}
    for side, at in (("left", phase), ("right", phase + math.pi)):
        angles[f"thigh_{side}"] = -8 - 25 * math.cos(at)
        angles[f"knee_{side}"] = 8 + 52 * max(math.cos(at - 1.4 * math.pi), 0) ** 2
        angles[f"foot_{side}"] = 8 * math.cos(at) - 2
    angles["arm_left"] = 26 * math.cos(phase)
    angles["elbow_left"] = -24 + 12 * math.cos(phase)
    angles["arm_right"] = -52 - 4 * math.cos(phase)
    angles["elbow_right"] = -40.0
    angles["hand_right"] = 16 + 3 * math.cos(phase)
    return angles


class Buffer:
    """The binary chunk, and the JSON that describes it."""

    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, kind: str, values: Any, dtype: str = "<f4", bounds: bool = False) -> int:
        array = np.round(np.array(values), 5).astype(dtype).reshape(len(values), -1)
        accessor = {"bufferView": len(self.views), "type": kind, "count": len(array),
                    "componentType": {"u1": 5121, "<u2": 5123, "<f4": 5126}[dtype]}
        if bounds:
            accessor |= {"min": array.min(axis=0).tolist(), "max": array.max(axis=0).tolist()}
        self.accessors.append(accessor)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": array.nbytes})
        self.data += array.tobytes() + bytes(-array.nbytes % 4)
        return len(self.accessors) - 1


def walk_clip(buffer: Buffer) -> dict[str, Any]:
    phases = [math.tau * key / KEYS for key in range(KEYS + 1)]
    times = buffer.add("SCALAR", [phase / math.tau for phase in phases], bounds=True)
    bob = [(0, 0.875 - 0.025 * math.cos(2 * phase), 0) for phase in phases]
    tracks = [("hips", "translation", buffer.add("VEC3", bob))]
    for joint in stride(0):
        halves = [math.radians(stride(phase)[joint]) / 2 for phase in phases]
        turns = [(math.sin(half), 0, 0, math.cos(half)) for half in halves]
        tracks.append((joint, "rotation", buffer.add("VEC4", turns)))
    return {"name": "walk",
            "samplers": [{"input": times, "output": output} for _, _, output in tracks],
            "channels": [{"sampler": i, "target": {"node": list(JOINTS).index(joint), "path": path}}
                         for i, (joint, path, _) in enumerate(tracks)]}


def joint_node(name: str) -> dict[str, Any]:
    parent, place = JOINTS[name]
    origin = JOINTS[parent][1] if parent else (0, 0, 0)
    children = [i for i, (above, _) in enumerate(JOINTS.values()) if above == name]
    return {"name": name, "translation": [round(a - b, 5) for a, b in zip(place, origin)],
            **({"children": children} if children else {})}


def glb() -> bytes:
    body = build_body()
    buffer = Buffer()
    unbind = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)
              for _, (x, y, z) in JOINTS.values()]
    primitive = {
        "attributes": {"POSITION": buffer.add("VEC3", body.positions, bounds=True),
                       "NORMAL": buffer.add("VEC3", body.normals()),
                       "COLOR_0": buffer.add("VEC3", body.colors),
                       "JOINTS_0": buffer.add("VEC4", body.joints, "u1"),
                       "WEIGHTS_0": buffer.add("VEC4", body.weights)},
        "indices": buffer.add("SCALAR", np.ravel(body.triangles), "<u2"),
        "material": 0}
    document = {
        "asset": {"version": "2.0", "generator": "pfxrender scripts/make-assets"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*map(joint_node, JOINTS), {"name": "body", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}, "doubleSided": True}],
        "skins": [{"joints": list(range(len(JOINTS))),
                   "inverseBindMatrices": buffer.add("MAT4", unbind)}],
        "animations": [walk_clip(buffer)],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}]}
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
