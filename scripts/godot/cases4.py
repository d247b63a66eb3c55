"""Godot 4 scenes that each try one property, or a random mix of four, on each kind of node."""

import random
from collections.abc import Iterator

from .cases import ANIMATED, BURST, NODE_KEYS, Case, lines

RESOURCES = """[gd_scene format=3]
[ext_resource path="res://dot.png" type="Texture2D" id="dot"]
[ext_resource path="res://cells.png" type="Texture2D" id="cells"]
[ext_resource path="res://bar.png" type="Texture2D" id="bar"]
[sub_resource type="Curve" id="hump"]
_data = [Vector2(0, 0.3), 0.0, 2.0, 0, 0, Vector2(0.4, 1), 0.0, 0.0, 0, 0,
Vector2(1, 0.4), 0.0, 0.0, 0, 0]
[sub_resource type="Curve" id="limit"]
_limits = [0.0, 1000.0, 0.0, 1.0]
_data = [Vector2(0, {slow}), 0.0, 0.0, 0, 0, Vector2(1, {fast}), 0.0, 0.0, 0, 0]
[sub_resource type="Gradient" id="ramp"]
interpolation_color_space = {space}
offsets = PackedFloat32Array(0, 0.3, 1)
colors = PackedColorArray(1, 1, 0.6, 1, 1, 0.4, 0.1, 0.8, 0.2, 0.3, 1, 0.3)
[sub_resource type="CurveTexture" id="hump_texture"]
curve = SubResource("hump")
[sub_resource type="CurveTexture" id="limit_texture"]
curve = SubResource("limit")
[sub_resource type="GradientTexture1D" id="ramp_texture"]
gradient = SubResource("ramp")
"""
UNIT = 20  # pixels
KINDS = [(flat, gpu) for flat in (True, False) for gpu in (True, False)]


def properties(flat: bool, gpu: bool, draw: random.Random) -> dict[str, Case]:
    """What differs from the base, with amounts drawn from ordinary ranges."""
    unit = UNIT if flat else 1

    def about(value: float) -> float:
        return round(value * draw.uniform(0.6, 1.3), 3)

    def vector(x: float, y: float, z: float = 0) -> str:
        return f"Vector2({x}, {y})" if flat and not gpu else f"Vector3({x}, {y}, {z})"

    def shaped(name: str) -> str:
        return f'SubResource("{name}{"_texture" if gpu else ""}")'

    def span(name: str, low: float, high: float) -> Case:
        return dict(zip((f"{name}_min", f"{name}_max"), sorted([about(low), about(high)])))

    scale = "scale" if gpu else "scale_amount"
    box = "emission_rect_extents" if flat and not gpu else "emission_box_extents"
    sign = draw.choice([-1, 1])
    turned: Case = ({"rotation": 0.8, "node_scale": "Vector2(0.7, 0.7)"} if flat else
                    {"transform": "Transform3D(0.5, -0.5, 0, 0.5, 0.5, 0, 0, 0, 0.707, 0, 0, 0)"})
    found: dict[str, Case] = {
        "lifetime": {"lifetime": about(0.9)},
        "lifetime_randomness": {"lifetime_randomness": about(0.6)},
        "one_shot": {"one_shot": "true"},
        "burst": dict(BURST),
        "explosiveness": {"explosiveness": about(0.6)},
        "preprocess": {"preprocess": about(0.8)},
        "speed_scale": {"speed_scale": about(1.2)},
        "direction": {"direction": vector(-1, sign, 0 if flat else 0.5)},
        "spread": {"spread": min(about(150), 180)},
        "initial_velocity": span("initial_velocity", 0.4 * unit, 1.6 * unit),
        "gravity": {"gravity": vector(about(0.5 * unit), about(sign * unit))},
        "linear_accel": span("linear_accel", 0.3 * unit, unit),
        "linear_accel_curve": {**span("linear_accel", unit, unit),
                               "linear_accel_curve": shaped("hump")},
        "radial_accel": span("radial_accel", sign * 0.5 * unit, sign * unit),
        "tangential_accel": span("tangential_accel", sign * unit, sign * 1.5 * unit),
        "damping": span("damping", 0.5 * unit, 1.5 * unit),
        "sphere": {"emission_shape": 1, "emission_sphere_radius": about(unit)},
        "shell": {"emission_shape": 2, "emission_sphere_radius": about(unit)},
        "box": {"emission_shape": 3, box: vector(about(unit), about(unit / 2), 1)},
        "scale": span(scale, 0.6, 1.6),
        "scale_curve": {f"{scale}_curve": shaped("hump")},
        "angle": {**span("angle", 20, 60), "bar": True},
        "angular_velocity": {**span("angular_velocity", 60, 120), "bar": True},
        "color": {"color": f"Color({about(0.75)}, {about(0.5)}, {about(0.3)}, {about(0.7)})"},
        "color_ramp": {"color_ramp": shaped("ramp")},
        "color_ramp_space": {"color_ramp": shaped("ramp"), "space": draw.choice([1, 2])},
        "color_initial_ramp": {"color_initial_ramp": shaped("ramp")},
        "hue_variation": span("hue_variation", -0.05, 0.15),
        "hue_variation_curve": {**span("hue_variation", -0.05, 0.15),
                                "hue_variation_curve": shaped("hump")},
        "anim_speed": {**span("anim_speed", 0.7, 1), "cells": True},
        "anim_offset": {**span("anim_offset", 0.1, 0.7), "cells": True},
        "anim_offset_curve": {"anim_offset_curve": shaped("hump"), "cells": True},
        "blend_mode": {"mix": True},
        "local_transform": {"local_coords": "true", **turned},
        "world_transform": turned,
    }
    if flat:
        found["orbit_velocity"] = span("orbit_velocity", sign * 0.1, sign * 0.3)
        found["align_y"] = {"particle_flag_align_y": "true", "bar": True}
        found["modulate"] = {"modulate": "Color(0.5, 1, 0.8, 0.8)"}
    else:
        found["flatness"] = {"flatness": about(0.7), "spread": 70}
    if gpu:
        found |= {
            "amount_ratio": {"amount_ratio": about(0.6)},
            "alpha_curve": {"alpha_curve": shaped("hump")},
            "emission_curve": {"emission_curve": shaped("hump")},
            "shape_offset": {"emission_shape_offset": vector(-about(unit), about(unit / 2))},
            "radial_velocity": span("radial_velocity", 0.3 * unit, 0.7 * unit),
            "velocity_limit": {"velocity_limit_curve": shaped("limit")},
            "scale_over_velocity": {"scale_over_velocity_min": 0.5 * unit,
                                    "scale_over_velocity_max": about(4 * unit),
                                    "scale_over_velocity_curve": shaped("hump")}}
    return found


def drawing(flat: bool, gpu: bool, case: Case) -> tuple[str, Case]:
    """The resources that draw it, and the node's properties that name them."""
    cells, mix, bar = (case.pop(key, False) for key in ("cells", "mix", "bar"))
    texture = f'ExtResource("{"cells" if cells else "bar" if bar else "dot"}")'
    frames = ANIMATED if cells else ""
    if flat:
        return (f'[sub_resource type="CanvasItemMaterial" id="m"]\nblend_mode = {int(not mix)}\n'
                f"particles_animation = {str(bool(cells)).lower()}\n{frames}",
                {"material": 'SubResource("m")', "texture": texture})
    return ('[sub_resource type="StandardMaterial3D" id="m"]\ntransparency = 1\nshading_mode = 0\n'
            "vertex_color_use_as_albedo = true\nbillboard_mode = 3\nbillboard_keep_scale = true\n"
            f"blend_mode = {int(not mix)}\nalbedo_texture = {texture}\n{frames}"
            '[sub_resource type="QuadMesh" id="q"]\nmaterial = SubResource("m")\n'
            "size = Vector2(0.8, 0.8)\n", {"draw_pass_1" if gpu else "mesh": 'SubResource("q")'})


def scene(flat: bool, gpu: bool, changes: Case) -> str:
    unit = UNIT if flat else 1
    case: Case = {"amount": 400, "lifetime": 1.6, "spread": 45,
                  "initial_velocity_min": 1.2 * unit, "initial_velocity_max": 2 * unit,
                  "gravity": "Vector2(0, 0)" if flat and not gpu else "Vector3(0, -0.01, 0)",
                  **changes}
    text = RESOURCES.format(slow=0.4 * unit, fast=2 * unit, space=case.pop("space", 0))
    resources, node = drawing(flat, gpu, case)
    node.update({key: case.pop(key) for key in list(case) if key in NODE_KEYS | {"amount_ratio"}})
    if "node_scale" in case:
        node["scale"] = case.pop("node_scale")
    text += resources
    if gpu:
        text += f'[sub_resource type="ParticleProcessMaterial" id="p"]\n{lines(case)}'
        text += "particle_flag_disable_z = true\n" if flat else ""
        case = {"process_material": 'SubResource("p")', "fixed_fps": 0}
    side = "2D" if flat else "3D"
    return (f'{text}[node name="Root" type="Node{side}"]\n'
            f'[node name="Fx" type="{"GPU" if gpu else "CPU"}Particles{side}" parent="."]\n'
            f"{lines(node)}{lines(case)}")


def kind_name(flat: bool, gpu: bool) -> str:
    return f"{'gpu' if gpu else 'cpu'}{2 if flat else 3}d"


def scenes() -> Iterator[tuple[str, str]]:
    """Each scene's name and text."""
    for flat, gpu in KINDS:
        for name, case in properties(flat, gpu, random.Random(0)).items():
            yield f"{kind_name(flat, gpu)}_{name}", scene(flat, gpu, case)


def mixes(seeds: range) -> Iterator[tuple[str, str]]:
    for seed in seeds:
        draw = random.Random(seed)
        flat, gpu = KINDS[seed % len(KINDS)]
        chosen = draw.sample(sorted(properties(flat, gpu, draw).items()), 4)
        case = {key: value for _, changes in chosen for key, value in changes.items()}
        yield ("-".join([f"{seed}_{kind_name(flat, gpu)}", *(name for name, _ in chosen)]),
               scene(flat, gpu, case))
