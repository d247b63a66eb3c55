"""For each field of the schema, a value that is not its default.

Lengths are for a view about four units high, in two dimensions too.
"""

from support import ROOT

LOGO = str(ROOT / "assets" / "logo.png")
COIN = str(ROOT / "assets" / "coin.png")
WALKER = str(ROOT / "assets" / "walker.glb")
BOX = {"type": "box", "size": [1.5, 1, 0.8]}
TILT = [20, 30, 40]
FALL = [1.6, 0.3]
RAMP = ["red", "#0f0", "blue"]


class Given:
    """A value that is also tried beside the fields that it needs. `/name` is the scene's.

    A map that holds the field itself replaces its whole block, whose other fields do not suit it.
    """

    def __init__(self, value, needs=None, **siblings):
        self.value = value
        self.needs = {**(needs or {}), **siblings}


class Only(Given):
    """One that is tried only so, since what it needs may come from an option, or by chance."""


PLACED = {"parent": "post", "joint": Given("torch", parent="walker"),
          "position": [0.5, 0.4, 0.3], "orientation": TILT, "scale": 1.5}
RIBBON = {"width_over_length": [0.3, 2], "color_over_length": RAMP, "texture": COIN, "tiles": 3,
          "scroll": [1, 0.5], "gradient_map": RAMP, "smooth": True,
          "ends": Only("round", texture="builtin:square"),
          "dissolve": {"amount_over_life": 0.5}, "billboard": "plane"}

VALUES = {
    "emitter": {
        **PLACED, "name": "renamed", "start": 0.15, "duration": 0.15,
        "repeat": Given(0.2, duration=0.1), "rate": 47,
        "spawn_interval": Given(0.07, rate=None), "rate_over_distance": 9,
        "bursts": [{"count": 5}], "probability": 0.5, "max_particles": 2, "life": 0.2,
        "life_share": 0.3, "start_age": 0.2, "random_as": "other",
        "shape": {"type": "circle", "radius": 1}, "speed": 4,
        "speed_over_life": FALL, "direction": [1, 1, 0.5], "spread": 70,
        "vertical_spread": 50, "flat": lambda dimensions: dimensions == 3, "velocity": [2, 0, 0],
        "inherit_velocity": 1,
        "space": "local", "gravity": [3, 0, 0], "drag": 5,
        "forces": [{"type": "drift", "strength": 2}],
        "collision": {"radius": 0.3, "response": "die"},
        "sub_emitters": [{"emitter": "other", "event": "birth"}], "size": 0.9, "aspect": 2,
        "pivot": [0, 1], "size_over_life": FALL, "width_over_life": FALL,
        "height_over_life": FALL, "size_by_speed": {0: 2, 9: 1}, "rotation": 50,
        "rotation_over_life": Given(FALL, rotation=90), "rotate_to_launch": True, "spin": 300,
        "spin_over_life": Given(FALL, spin=300), "rotation_3d": TILT, "spin_3d": [200, 300, 100],
        "color": "red", "color_over_life": RAMP, "color_by_speed": {0: "red", 9: "blue"},
        "hue": 120, "hue_over_life": Given(FALL, hue=120), "tint": "red", "alpha_over_life": FALL,
        "intensity": 0.4, "intensity_over_life": FALL, "dim_with_alpha": True,
        "gradient_map": RAMP, "texture": COIN,
        "textures_in_turn": Given(True, texture={"choose": [LOGO, COIN]}), "filter": "nearest",
        "flipbook": {"columns": 2, "rows": 2}, "blend": "additive",
        "newest_behind": Only(True, {"/camera": {"height": 4}}, flat=True, orientation=None),
        "blur": True, "visible": False, "billboard": "velocity",
        "stretch": Given(0.3, billboard="velocity"), "softness": 4, "lit": True,
        "emissive": Only(True, {"/sheet": {"pass": ["emissive"]}}),
        "self_shadow": Only(4, lit=True), "cast_shadows": False, "mesh": "builtin:cylinder",
        "mesh_scale": [1, 2, 1], "animation": Given("0", mesh=WALKER, texture=None), "fresnel": 2,
        "two_sided": True, "cutoff": 0.3, "trail": {"type": "chain", "width": 2},
        "light": {"intensity": 3}, "dissolve": {"amount_over_life": 0.5}, "scroll": [1, 0.5],
        "distortion": 7, "liquid": "blood"},
    "liquid": {"type": "slime", "pool": Only(False, pool=True), "viscosity": 0.9,
               "surface_tension": 1,
               "stickiness": 1, "color": "red", "clarity": 0.1, "gloss": 0, "refraction": 4,
               "glow": 2, "crust": 0.8, "toon": True},
    "toon": {"bands": 6, "outline": 4, "outline_color": "red"},
    "burst": {"time": 0.15, "count": 9, "interval": 0.1, "cycles": Given(2, interval=0.1),
              "probability": 0},
    "shape": {
        "type": Given({"type": "line", "size": 2}), "radius": 1.2, "size": 2, "angle": 60,
        "thickness": 0.9, "length": 1.5, "fan": Given(True, angle=50), "shell": True,
        "hollow": 0.8, "projected": True, "fill": "radius", "arc": 90,
        "arc_start": Given(120, arc=90), "even": True, "places": Given(2, even=True),
        "points": [[1, 1, 0], [-1, 0, 0], [0, 1, 0], [0, 0, 0]],
        "directions": [[1, 0, 0]] * 4, "colors": ["red"] * 4, "closed": True, "segments": True,
        "mesh": "builtin:box", "animation": Given("0", mesh=WALKER), "image": COIN,
        "threshold": 0.01, "beam": "second", "scale": [2, 0.5, 1], "orientation": TILT,
        "offset": [0.5, 0.5, 0]},
    "force": {
        "type": Given({"type": "drift", "direction": [0, 1, 0]}),
        "strength": 0.3, "strength_over_life": [0.1, 0],
        "direction": [0, 1, 0], "drag": 20, "rate": 2, "volume": "second",
        "position": [1, 1, 0], "axis": [1, 0, -1], "radius": 1, "kill_radius": 0.7, "pull": 30,
        "radius_over_life": [1, 2], "size": 0.5, "octaves": 3, "evolution": 5},
    "collision": {"with": ["post"], "response": "die", "bounce": 1, "friction": 2, "radius": 0.5,
                  "dampen": 0.9, "life_loss": 0.9, "each_other": True},
    "sub-emitter": {"emitter": "third", "event": "birth", "count": 3, "rate": 9,
                    "probability": 0.3, "inherit_velocity": 1, "inherit_color": True},
    "flipbook": {"columns": 3, "rows": 3, "frames": 2, "frame_time": 0.04, "start_frame": 1,
                 "frame_over_life": [3, 0], "crossfade": True},
    "text": {"text": "x", "font": "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf",
             "color": "red",
             "outline": 0.2, "outline_color": Given("red", outline=0.2), "align": "left",
             "resolution": 5},
    "fresnel": {"power": 0.5, "opacity": 0.2, "brightness": 5},
    "cutoff": {"alpha": 0.1, "bands": 2, "colors": RAMP},
    "particle-light": {"intensity": 0.2, "range": 1, "max_lights": 1},
    "dissolve": {"texture": COIN, "amount_over_life": 0.7, "amount_over_length": [0, 0.5],
                 "softness": 0.6, "edge": 0.3, "edge_color": Given("red", edge=0.3),
                 "edge_intensity": Given(0.3, edge=0.3)},
    "trail": {**RIBBON, "type": Given({"type": "chain", "width": 2}), "duration": 0.1, "width": 2,
              "from": [0.5, 0, 0], "to": [1, 1, 0], "by_distance": True, "head": False},
    "beam": {
        **RIBBON, "from": [-1, -1, 0], "to": "post",
        "width": 1, "start": 0.2, "duration": 0.2, "grow": 0.5, "bow": 1, "jitter": 0.4,
        "branches": 2, "random_as": Only("second", jitter=0.4), "color": "red",
        "alpha_over_life": Given(FALL, duration=0.5), "intensity": 0.4,
        "smooth": Given(True, jitter={"amount": 0.8, "octaves": 2}), "blend": "additive",
        "cutoff": 0.3, "blur": True, "softness": 4, "lit": True, "cast_shadows": False,
        "visible": False},
    "beam-end": {"parent": "post", "joint": Given("torch", parent="walker"), "position": [0, 1, 0]},
    "jitter": {"amount": 1, "rate": 0, "octaves": 2},
    "branches": {"count": 6, "length": 0.8, "angle": 120, "width": 2},
    "volume": {
        **PLACED, "size": [2, 4, 2], "resolution": 9,
        "dimensions": lambda dimensions: 5 - dimensions,
        "sources": [{"shape": BOX, "smoke": 1}], "file": "../gas.vdb", "floor": True,
        "obstacles": [], "forces": [{"type": "wind", "strength": 4}],
        "warm_up": Given(0.1, {"/prewarm": "auto"}), "buoyancy": 30, "weight": 20, "cooling": 9,
        "dissipation": 9, "vorticity": 90, "turbulence": 60, "burn": {"heat": 0}, "detail": 2,
        "density": 1, "color": "red", "bounce": 1, "cast_shadows": False, "cutoff": 0.3,
        "fire": 0, "edge_fade": 0.5, "upres": 2, "disturbance": 20, "shredding": 10, "drag": 30,
        "rim": Only(9, {"/lights": [{"type": "directional", "direction": [0, 0, 1]}]}), "wisps": 1,
        "bound": 0.8, "color_over_age": {0: "red", 0.3: "blue"}},
    "source": {
        "shape": BOX, "object": Given({"object": "post", "smoke": 1}),
        "emitter": Given({"emitter": "other", "smoke": 1}), "position": [0.5, 0, 0],
        "orientation": TILT, "radius": 0.7, "start": 0.2, "duration": 0.05, "smoke": 0.1,
        "heat": 3, "fuel": 3, "velocity": [4, 0, 0], "inherit_velocity": 3, "expansion": 9,
        "noise": 1, "color": "red"},
    "disturbance": {"strength": 1, "size": 2},
    "bound": {"radius": 0.6, "softness": 1, "position": [0.6, 0, 0]},
    "source-noise": {"amount": 0.2, "size": 2, "evolution": 0},
    "burn": {"rate": 0.5, "heat": 9, "smoke": 9, "expansion": 3, "ignition": 3,
             "spread": 0},
    "gas-turbulence": {"strength": 90, "size": 2, "evolution": 9},
    "fire": {"intensity": 0.3, "temperature": 9000, "gradient": RAMP, "density": 0.3, "peak": 9,
             "opacity": 0, "sheets": 0.5, "blue": 1,
             "soot": 0, "glow": 30, "light": 30},
    "volume-file": {"path": "../gas.vdb", "fps": 3, "start": 0.2, "up": "y", "smoke": "none",
                    "heat": "none", "velocity": "none", "velocity_scale": 9},
    "light": {**PLACED, "type": Given({"type": "ambient"}),
              "color": "red", "intensity": 0.3, "direction": [1, -1, -1], "range": 2,
              "flicker": 0.9, "shadows": True, "shadow_softness": Given(1, shadows=True)},
    "flicker": {"amount": 0.9, "rate": 3},
    "object": {
        **PLACED, "type": Given({"type": "sphere", "size": 2}), "size": 1.6,
        "color": "red", "emissive": "red", "texture": COIN,
        "texture_repeat": Given([3, 3], texture=COIN), "file": "builtin:cone", "animation": "none",
        "animation_speed": 3, "holdout": True, "shadow_catcher": True, "cast_shadows": False,
        "visible": False},
    "effect": {"time_scale": 1.5,
               **PLACED, "file": "../_second.yaml", "start": 0.2, "params": {"tint": "red"},
               "set": {"emitters.0.size": 1}},
    "overlay": {"image": COIN, "position": [9, 9], "size": [30, 30], "opacity": 0.5},
    "background": {"color": "red", "image": COIN},
    "camera": {"projection": Given({"projection": "perspective"}), "position": [2, 1, 5],
               "target": [1, 0, 0], "fov": 70, "height": 7, "roll": 30, "parent": "post",
               "joint": Given("torch", parent="walker"), "fit": True,
               "margin": Only(0.3, fit=True), "max_height": Only(1, fit=True)},
    "post": {"exposure": 0.5, "bloom": {"threshold": 0}, "tonemap": "reinhard", "supersample": 2,
             "outline": 2, "palette": RAMP, "dither": Given(1, palette=RAMP), "hard_alpha": 0.3},
    "bloom": {"intensity": 2, "threshold": 0.4, "radius": 3},
    "outline": {"width": 3, "color": "red"},
    "motion-blur": {"fade": 0.5, "rate": 9, "shutter": 360, "samples": Given(2, shutter=360)},
    "passes": {"motion_scale": 0.9, "emissive_scale": 9, "depth_range": [1, 90],
               "temperature_scale": 9, "thickness_scale": 9,
               "six_way_tint": "red"},
    "sheet": {"grid": [2, 1], "size": [20, 20], "padding": 3, "extrude": 2, "pot": True,
              "pack": True, "max_size": Given(60, pack=True), "meta": ["css"], "pass": ["normal"],
              "channels": [{"name": "mix"}], "seeds": 2, "directions": 2, "fit": True,
              "bit_depth": 16, "engine": "unreal", "corners": 6,
              "indexed": Given(True, {"/post": {"palette": RAMP, "hard_alpha": 1}})},
    "channels": {"name": "other", "r": "color.g", "g": "color.r", "b": 1, "a": 0.5},
    "scene": {
        "time_scale": 1.5,
        "size": [30, 50], "fps": 20, "duration": 0.2, "time_curve": [0, 0.2, 1], "tick_rate": 4,
        "seed": 5, "prewarm": 0.3, "loop": True, "background": "red", "color_space": "linear",
        "alpha": "premultiplied", "target_space": "linear",
        "dimensions": lambda dimensions: 5 - dimensions, "filter": "nearest",
        "depth_sort": "scene", "tile": Only("xy", camera={"height": 1.5}), "camera": {"height": 9},
        "post": {"exposure": 0.5},
        "motion_blur": {"shutter": 360}, "lights": [], "objects": [],
        "forces": [{"type": "drift", "strength": 2}], "effects": [{"file": "../_second.yaml"}],
        "overlays": [{"image": COIN}], "volumes": [{"file": "../gas.vdb"}],
        "beams": [{"from": [0, 0], "to": [1, 1]}], "emitters": [], "include": ["../_style.yaml"],
        "variants": {"again": {"seed": 3}}, "matrix": {"axis": {"one": {"seed": 3}}},
        "passes": Only({"motion_scale": 0.9}, sheet={"pass": ["motion"]}), "sheet": {"pot": True},
        "pivot": [0.3, 0.2, 0], "marks": [{"name": "hit", "time": 0.2}],
        "sections": [{"name": "all"}]},
    "mark": {"name": "other", "time": 0.4},
    "section": {"name": "other", "start": 0.3, "loop": True},
}

# What draws nothing itself, with what it is for. Other tests cover each.
NOT_DRAWN = {
    "sheet.texture_format": "DDS and KTX2 files",
    "scene.version": "refuses a newer file", "scene.params": "stands for other values",
    "scene.golden": "is for `test`", "golden": "is for `test`",
    **{f"{record}.name": "is referred to" for record in (
        "object", "overlay", "source", "force", "beam", "light", "volume", "effect")},
}
