"""Godot 3 scenes that each try one property, on each kind of particle node."""

from collections.abc import Iterator

RESOURCES = """[gd_scene format=2]
[ext_resource path="res://dot.png" type="Texture" id=1]
[ext_resource path="res://cells.png" type="Texture" id=2]
[sub_resource type="Curve" id=1]
_data = [ Vector2( 0, 0.3 ), 0.0, 2.0, 0, 0, Vector2( 0.4, 1 ), 0.0, 0.0, 0, 0,
Vector2( 1, 0.4 ), 0.0, 0.0, 0, 0 ]
[sub_resource type="Gradient" id=2]
offsets = PoolRealArray( 0, 0.3, 1 )
colors = PoolColorArray( 1, 1, 0.6, 1, 1, 0.4, 0.1, 0.8, 0.2, 0.3, 1, 0.3 )
[sub_resource type="Curve" id=3]
max_value = {far}
_data = [ Vector2( 0, 0 ), 0.0, 0.0, 0, 0, Vector2( 1, {far} ), 0.0, 0.0, 0, 0 ]
[sub_resource type="CurveTexture" id=11]
curve = SubResource( 1 )
[sub_resource type="GradientTexture" id=12]
gradient = SubResource( 2 )
[sub_resource type="CurveTexture" id=13]
curve = SubResource( 3 )
[sub_resource type="Animation" id=4]
length = 2.0
tracks/0/type = "value"
tracks/0/path = NodePath("Fx:{track}")
tracks/0/keys = {{ "times": PoolRealArray( 0, 0.6, 1.4 ), "transitions": PoolRealArray( 2, 1, 1 ),
"update": {update}, "values": [ {values} ] }}
"""
ANIMATED = "particles_anim_h_frames = 2\nparticles_anim_v_frames = 2\n"
NODE_KEYS = {"amount", "lifetime", "one_shot", "explosiveness", "preprocess", "speed_scale",
             "local_coords", "randomness", "rotation", "position", "modulate", "transform"}
BURST = {"explosiveness": 1, "one_shot": "true"}
Case = dict[str, object]


def cases(flat: bool, gpu: bool) -> dict[str, Case]:
    """What differs from the base. Lengths are in a unit that suits the dimensions."""
    unit = 50 if flat else 1

    def vector(x: float, y: float, z: float = 0) -> str:
        return f"Vector2( {x}, {y} )" if flat and not gpu else f"Vector3( {x}, {y}, {z} )"

    def place(x: float, y: float) -> str:
        return f"Vector2( {x * unit}, {y * unit} )" if flat else f"Vector3( {x}, {y}, 0 )"

    def shaped(number: int) -> str:
        return f"SubResource( {number + (10 if gpu else 0)} )"

    scale = "scale" if gpu else "scale_amount"
    box = "emission_rect_extents" if flat and not gpu else "emission_box_extents"
    turned: Case = ({"rotation": 0.8, "node_scale": "Vector2( 0.7, 0.7 )"} if flat else
                    {"transform": "Transform( 0.5, -0.5, 0, 0.5, 0.5, 0, 0, 0, 0.707, 0, 0, 0 )"})
    falling: Case = {"gravity": vector(0.5 * unit, -unit)}
    still: Case = {"initial_velocity": 0, "amount": 12, "bar": True, scale: 4, **BURST}
    found: dict[str, Case] = {
        "base": {},
        "lifetime": {"lifetime": 0.6},
        "lifetime_randomness": {"lifetime_randomness": 0.6, "color_ramp": shaped(2), **BURST},
        "one_shot": {"one_shot": "true", "lifetime": 0.8},
        "explosiveness": {"explosiveness": 0.7, "lifetime": 0.9},
        "preprocess": {"preprocess": 0.8},
        "speed_scale": {"speed_scale": 1.7, **falling},
        "direction": {"direction": vector(-1, 1) if flat else vector(-1, 0, 1)},
        "spread": {"spread": 180},
        "initial_velocity_random": {"initial_velocity_random": 0.8},
        "gravity": falling,
        "linear_accel": {"linear_accel": unit, "linear_accel_random": 0.5},
        "linear_accel_curve": {"linear_accel_curve": shaped(3)},
        "radial_accel": {"radial_accel": -1.5 * unit},
        "tangential_accel": {"tangential_accel": 2 * unit,
                             "gravity": vector(0, 0, 0 if flat else -0.01)},
        "damping": {"damping": 2 * unit, "damping_random": 0.5},
        "sphere": {"emission_shape": 1, "emission_sphere_radius": unit, "initial_velocity": 0},
        "box": {"emission_shape": 2, box: vector(2 * unit, unit / 2, 1), "initial_velocity": 0},
        "scale": {scale: 2, f"{scale}_random": 0.7},
        "scale_curve": {scale: 1.5, f"{scale}_curve": shaped(1)},
        "angle": {"angle": 30, **still},
        "angular_velocity": {"angular_velocity": 100, **still},
        "angular_velocity_curve": {"angular_velocity_curve": shaped(3), **still},
        "color": {"color": "Color( 1, 0.5, 0.2, 0.7 )"},
        "color_ramp": {"color_ramp": shaped(2)},
        "hue_variation": {"hue_variation": 0.15, "color": "Color( 1, 0.5, 0.2, 1 )"},
        "hue_variation_random": {"hue_variation": 0.3, "hue_variation_random": 1},
        "anim_speed": {"anim_speed": 1, "cells": True},
        "anim_offset": {"anim_offset": 0.7, "anim_offset_random": 1, "cells": True},
        "blend_mode": {"mix": True, "color_ramp": shaped(2)},
        "local_transform": {**turned, **falling},
        "world_transform": {"local_coords": "false", **turned, **falling},
        "clip_emitting": {"track": "emitting", "update": 1, "values": "true, false, true"},
    }
    for space in "true", "false":
        found[f"clip_moves_{'local' if space == 'true' else 'world'}"] = {
            "local_coords": space, "track": "position" if flat else "translation",
            "values": ", ".join([place(0, 0), place(-1, 1), place(-2, -1)])}
    if flat:
        found["orbit_velocity"] = {"orbit_velocity": 0.3}
        found["align_y"] = {**still, "flag_align_y": "true", "spread": 0, "initial_velocity": 20,
                            "direction": vector(1, 2)}
        found["modulate"] = {"modulate": "Color( 0.5, 1, 0.8, 0.8 )"}
        found["clip_modulate"] = {"track": "modulate", "values": ", ".join(
            f"Color( {parts} )" for parts in ("1, 1, 1, 1", "1, 0.3, 0.3, 1", "0, 1, 1, 0.4"))}
    else:
        found["flatness"] = {"flatness": 0.8, "spread": 70}
    if gpu:
        found["trail_divisor"] = {"trail_divisor": 4}
    else:
        points = "Vector2Array( -60, 0, 0, 50, 70, -30" if flat else \
            "Vector3Array( -1, 0, 0, 0, 1, 0, 1.5, -1, 0"
        found["points"] = {"emission_shape": 3, "emission_points": f"Pool{points} )"}
    base: Case = {"amount": 600, "lifetime": 1.6, "spread": 30, "gravity": vector(0, 0),
                  "initial_velocity": 1.5 * unit}
    return {name: {**base, **case} for name, case in found.items()}


def lines(properties: Case) -> str:
    return "".join(f"{key} = {value}\n" for key, value in properties.items())


def drawing(flat: bool, gpu: bool, case: Case) -> tuple[str, Case]:
    """The resources that draw it, and the node's properties that name them."""
    cells, mix, bar = (case.pop(key, False) for key in ("cells", "mix", "bar"))
    texture = f"ExtResource( {2 if cells or bar else 1} )"
    frames = ANIMATED if cells else ""
    if flat:
        return (f'[sub_resource type="CanvasItemMaterial" id=5]\nblend_mode = {int(not mix)}\n'
                f"particles_animation = {str(bool(cells)).lower()}\n{frames}",
                {"material": "SubResource( 5 )", "texture": texture})
    return ('[sub_resource type="SpatialMaterial" id=5]\nflags_transparent = true\n'
            "flags_unshaded = true\nvertex_color_use_as_albedo = true\nparams_billboard_mode = 3\n"
            f"params_blend_mode = {int(not mix)}\nalbedo_color = Color( 1, 1, 1, 0.5 )\n"
            f"albedo_texture = {texture}\n{frames}"
            '[sub_resource type="QuadMesh" id=6]\nmaterial = SubResource( 5 )\n'
            "size = Vector2( 0.5, 0.5 )\n", {"draw_pass_1" if gpu else "mesh": "SubResource( 6 )"})


def scene(flat: bool, gpu: bool, case: Case) -> str:
    clip = {key: case.pop(key, "") for key in ("track", "values")}
    text = RESOURCES.format(far=100 if flat or "angular_velocity_curve" in case else 2,
                            update=case.pop("update", 0), **clip)
    resources, node = drawing(flat, gpu, case)
    node.update({key: case.pop(key) for key in list(case) if key in NODE_KEYS})
    if "node_scale" in case:
        node["scale"] = case.pop("node_scale")
    text += resources
    if gpu:
        text += f'[sub_resource type="ParticlesMaterial" id=7]\n{lines(case)}'
        text += "flag_disable_z = true\n" if flat else ""
        case = {"process_material": "SubResource( 7 )"}
    kind = f"{'' if gpu else 'CPU'}Particles{'2D' if flat else ''}"
    text += (f'[node name="Root" type="{"Node2D" if flat else "Spatial"}"]\n'
             f'[node name="Fx" type="{kind}" parent="."]\n{lines(node)}{lines(case)}')
    if clip["track"]:
        text += ('[node name="Player" type="AnimationPlayer" parent="."]\nautoplay = "go"\n'
                 "anims/go = SubResource( 4 )\n")
    return text


def scenes() -> Iterator[tuple[str, str]]:
    """Each scene's name and text."""
    for flat in True, False:
        for gpu in True, False:
            for name, case in cases(flat, gpu).items():
                kind = f"{'gpu' if gpu else 'cpu'}{2 if flat else 3}d"
                yield f"{kind}_{name}", scene(flat, gpu, case)
