"""Native drawing against the shaders, and against itself however the work is divided."""

import json

import numpy

from random_scene import write_scenes
from support import ROOT, ProgramTest

STAGE = {
    "size": [67, 45], "duration": 0.5, "fps": 12, "background": "#203040",
    "camera": {"position": [0, 2, 5], "target": [0, 0.8, 0]},
    "lights": [{"position": [1, 2, 1], "intensity": 4, "range": 5, "flicker": 0.4},
               {"type": "ambient", "intensity": 0.1}],
    "objects": [{"type": "plane", "size": 9, "texture": "builtin:bricks"},
                {"type": "box", "position": {"keys": {0: [-2, 0.5, 0], 0.3: [1, 0.5, 1]}},
                 "emissive": {"keys": {0.1: "black", 0.4: "#402000"}}},
                {"type": "sphere", "position": [1.5, 0.5, 0], "holdout": True}],
}
SPRAY = {"start": -1, "rate": 40, "speed": 2, "spread": 60, "size": [0.05, 1.5], "softness": 0.3,
         "rotation": [0, 360], "color": {"min": "orange", "max": "#40a0ff80"}}
EMITTERS = [
    {**SPRAY, "name": "dots"},
    {**SPRAY, "name": "mapped", "texture": "builtin:puff", "flipbook": {"crossfade": True},
     "gradient_map": ["red", "yellow"], "rate": 8},
    {**SPRAY, "name": "tails", "size": 0.1, "trail": {"duration": 0.2}, "rate": 8},
    {**SPRAY, "name": "colours", "texture": str(ROOT / "assets/coin.png"), "rate": 4},
    {**SPRAY, "name": "sparks", "texture": "builtin:spark", "blend": "additive", "intensity": 3,
     "blur": True, "size": 0.3},
]
SOLIDS = [
    {**SPRAY, "name": "lit", "texture": "builtin:puff", "lit": True, "rate": 8},
    {**SPRAY, "name": "rings", "texture": "builtin:ring", "billboard": "plane", "rate": 4},
    {**SPRAY, "name": "shards", "mesh": "builtin:shard", "size": 0.5, "lit": True, "rate": 8},
]
EATEN = {"dissolve": {"edge": 0.1, "edge_color": "lime", "softness": 0.2}, "rate": 6}
DISSOLVING = [
    {**SPRAY, **EATEN, "name": "puffs", "texture": "builtin:puff"},
    {**SPRAY, **EATEN, "name": "rocks", "mesh": "builtin:rock", "size": 0.6, "fresnel": {}},
    {**EMITTERS[2], "trail": {"duration": 0.3, "width": 3, "dissolve": EATEN["dissolve"]}},
]
SUN = {"type": "directional", "direction": [1, -1, -0.3], "shadows": True}
TORCH = {**STAGE["lights"][0], "shadows": True,
         "position": {"keys": {0: [-2, 2, 1], 0.5: [2, 2, 1]}}}
CASES = {
    "plain": {},
    "linear": {"color_space": "linear", "background": "transparent"},
    "post": {"post": {"supersample": 3, "tonemap": "aces", "exposure": 1.5,
                      "bloom": {"threshold": 0.4, "radius": 9}}},
    "shutter": {"post": {"supersample": 5, "tonemap": "reinhard"},
                "motion_blur": {"shutter": 0.5, "samples": 3}},
    "shadows": {"lights": [{**STAGE["lights"][0], "shadows": True}, SUN]},
    "sorted": {"depth_sort": "scene", "post": {"supersample": 2}},
    "solids": {"emitters": SOLIDS},
    "dissolve": {"emitters": DISSOLVING},
    "moving light": {"emitters": SOLIDS, "lights": [TORCH]},
    # Native code draws parts of these maps, and GL reads them.
    "moving lights and camera": {
        "emitters": SOLIDS, "lights": [TORCH, TORCH | {"shadow_softness": 0}, SUN],
        "camera": {**STAGE["camera"], "position": {"keys": {0: [0, 2, 5], 0.5: [1, 2, 4]}}}},
    "catcher": {"background": "transparent", "lights": [SUN], "objects": [
        {"type": "plane", "size": 9, "shadow_catcher": True}, STAGE["objects"][1]]},
    "haze": {"emitters": [*EMITTERS, {**SPRAY, "name": "haze", "distortion": 3, "rate": 4}]},
    "flat": {"camera": {**STAGE["camera"], "projection": "orthographic", "height": 4}},
}


class NativeTest(ProgramTest):
    def bake(self, folder, *options):
        self.pfx("scenes", "-o", f"{folder}/", "--device", "software", *options)
        return self.files(folder)

    def write_cases(self):
        for name, changes in CASES.items():
            self.write(f"scenes/{name}.yaml", json.dumps(STAGE | {"emitters": EMITTERS} | changes))

    def test_native_code_draws_what_the_shaders_do(self):
        self.write_cases()
        self.bake("native")
        self.pfx("scenes", "-o", "gl/", "--device", "software-gl")
        for folder, device in ("native", "software"), ("gl", "software-gl"):
            self.pfx("scenes/plain.yaml", "scenes/dissolve.yaml", "-o", f"{folder}/looks/",
                     "--device", device, "--pass", "six_way,emissive",
                     "--set", "background=transparent")
        self.pfx("compare", "native", "gl", "--tolerance", 2)
        self.pfx("compare", "native", "gl", "--exact", code=1)  # or one way was not taken

    def test_native_code_draws_the_data_passes_that_the_shaders_do(self):
        moving = {"position": {"keys": {0: [0, 2, 5], 0.5: [1, 2, 4]}}, "target": [0, 0.8, 0]}
        for name, emitters in ("sprites", EMITTERS), ("solids", SOLIDS), ("eaten", DISSOLVING):
            for suffix, changes in ("", {}), ("_alone", {"objects": [], "camera": moving}):
                self.write(f"scenes/{name}{suffix}.yaml", json.dumps(STAGE | changes | {
                    "emitters": emitters, "background": "transparent",
                    "passes": {"motion_scale": 0.2, "depth_range": [3, 8]}}))
        for plane in "normal", "motion", "depth":
            for device in "software", "software-gl":
                self.pfx("scenes", "-o", f"{device}/{plane}/{{name}}_#.exr", "--device", device,
                         "--pass", plane)
            folders = f"software/{plane}", f"software-gl/{plane}"
            self.pfx("compare", *folders, "--tolerance", 2)
            self.assertNotEqual(*map(self.files, folders))

    def test_a_shading_term_that_is_written_once_shows_on_both_paths(self):
        self.write("a.yaml", json.dumps({
            "size": [8, 8], "color_space": "linear", "post": {"tonemap": "soft"}, "emitters": [{
                "bursts": [{"count": 1}], "size": 99, "speed": 0, "texture": "builtin:square",
                "color": "#ffbc00", "intensity": 2}]}))
        for device in "software", "software-gl":
            self.pfx("a.yaml", "-o", "a.png", "--frames", 0, "--device", device)
            # 2 rolls off to 1 - 1/24, and green stays at 0.503 of red.
            numpy.testing.assert_allclose(self.pixels("a.png")[4, 4], [250, 184, 0, 255], atol=1)

    def test_every_instruction_set_gives_the_same_bits(self):
        write_scenes(self.dir / "scenes", range(8))
        self.write_cases()
        best = self.json("doctor")["instruction_set"]
        sets = ["neon"] if best == "neon" else ["baseline", "sse4", "avx2"]
        made = []
        for name in sets[:sets.index(best) + 1]:
            env = {"PFXRENDER_SIMD": name.replace("neon", "baseline")}
            self.assertIn(f"vector code: {name}", self.pfx("doctor", env=env).stdout)
            for out in "{name}_#.exr", "{name}_#.png":
                self.pfx("scenes", "-o", f"{name}/{out}", "--frames", 3, env=env)
            made.append(self.files(name))
            self.assertEqual([file for file in made[0] if made[0][file] != made[-1][file]], [])
        self.assertIn("must be", self.pfx("doctor", env={"PFXRENDER_SIMD": "mmx"}, code=2).stderr)

    def test_a_frame_owes_nothing_to_what_is_kept_or_to_the_threads(self):
        self.write_cases()
        whole = self.bake("whole", "--size", "335x225")
        for frames in "2", "5", "1,4":
            part = self.bake(f"part{frames}", "--size", "335x225", "--frames", frames, "-j", 1)
            self.assertEqual([name for name in part if part[name] != whole[name]], [])
            self.assertEqual(len(part), len(CASES) * len(frames.split(",")))

    def test_many_sprites_keep_their_order_over_pieces_and_bands(self):
        self.write("scenes/a.yaml", json.dumps({"size": [99, 99], "emitters": [
            {**SPRAY, "rate": 70000, "size": 0.15, "color": {"choose": ["red", "lime", "blue"]}}]}))
        self.bake("native", "--frames", 0)
        self.pfx("scenes", "-o", "gl/", "--device", "software-gl", "--frames", 0)
        self.pfx("compare", "native", "gl", "--tolerance", 2)

    def test_small_takes_side_by_side_give_the_same_atlas_and_summary(self):
        variants = {f"v{seed}": {"seed": seed} for seed in range(9)}
        for name, rate in ("a", 30), ("heavy", 30000), ("z", 50):
            self.write(f"scenes/{name}.yaml", json.dumps({
                "size": [32, 32], "duration": 1, "fps": 3, "variants": variants,
                "emitters": [{"rate": rate, "size": 0.2}]}))
        said = [self.json("sheet", "scenes", "-o", f"j{jobs}/atlas.png", "--pack", "-j", jobs)
                for jobs in (1, 4)]
        self.assertEqual(self.files("j1"), self.files("j4"))
        names = [[take["name"] for take in each["scenes"]] for each in said]
        self.assertEqual((len(names[0]), names[0]), (30, names[1]))
        self.assertEqual(said[0]["renderer"], said[1]["renderer"])

    def test_an_error_in_one_of_them_fails_the_sheet(self):
        self.write("a.yaml", "{size: 64x64, background: black, emitters: [{rate: 9}], "
                             "sheet: {seeds: 20}}")
        result = self.pfx("sheet", "a.yaml", "-o", "out/a.png", "--pack", "--max-size", 32, "-j", 4,
                          code=2)
        self.assertIn("--max-size", result.stderr)
        self.assertEqual(self.files("out"), {})
