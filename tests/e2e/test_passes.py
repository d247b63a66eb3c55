"""The six-way, emissive and depth passes, images made of channels, and EXR sheets."""

import json
import math
import subprocess

import numpy

from studio import StudioTest, at, cloud, slab, sprite, sun, to_linear

GLOW = sprite("glow", [0, 0, -1], 2, blend="additive", color=[1, 0.5, 0], intensity=3)
VEIL = sprite("veil", [1, 0, 0], 2, color=[1, 1, 1, 0.75])
STREAK = sprite("e", [-1, 0, 0], speed=100, direction=0, drag=50, trail={
    "duration": 9, "width_over_length": 1, "texture": "builtin:square", "head": False})
KINDS = [{"emitters": [cloud()]}, {"emitters": [sprite("e", [0, 0, 0], 3, mesh="builtin:sphere")]},
         {"emitters": [STREAK]}, {"volumes": [slab([2, 2, 2], density=2)]}]
TOWARDS = [(1, 0, 0), (0, 1, 0), (0, 0, -1), (-1, 0, 0), (0, -1, 0), (0, 0, 1)]


class PassTest(StudioTest):
    def bake(self, passes, *options, out="f.png"):
        self.pfx("sheet", "s.yaml", "-o", out, "--grid", "1x1", "--pass", passes, *options)
        return json.loads(next(self.dir.glob("f*.json")).read_text())["meta"]

    def six_ways(self):
        """Right, top, back, left, bottom and front, each times the coverage."""
        self.bake("six_way")
        plus, minus = (self.pixels(f"f_six_way_{n}.png") / 255 for n in ("positive", "negative"))
        return numpy.dstack([plus[..., :3], minus[..., :3]]) * plus[..., 3:]

    def floats(self, name):
        raw = subprocess.run(["ffmpeg", "-v", "error", "-i", self.dir / name, "-f", "rawvideo",
                              "-pix_fmt", "gbrapf32le", "-"], check=True, capture_output=True)
        return numpy.dstack(numpy.frombuffer(raw.stdout, "<f4").reshape(4, 64, 64)[[2, 0, 1, 3]])


class SixWay(PassTest):
    def test_each_channel_is_a_render_under_that_lamp(self):
        for things in KINDS:
            lit = [{**emitter, "lit": True} for emitter in things.get("emitters", [])]
            things = {**things, "emitters": lit}
            self.scene(prewarm=0.2, lights=[sun(1, 1, 1, color="red")], **things)
            maps = self.six_ways()
            for channel, towards in enumerate(TOWARDS):
                with self.subTest(things=things, towards=towards):
                    self.scene(prewarm=0.2, lights=[sun(*(-v for v in towards))], **things)
                    self.assertLess(numpy.abs(maps[..., channel] - self.light()).max(), 0.012)
            self.assertGreater(maps.max(), 0.4)

    def test_a_mirrored_scene_swaps_left_and_right(self):
        def bake(side):
            balls = [sprite(f"n{i}", [side * x, y, z], 1.5, texture="builtin:soft")
                     for i, (x, y, z) in enumerate([(-0.8, 0, 0), (0.3, 0.2, 0.1), (1, 0.9, -0.3)])]
            self.scene(emitters=balls, volumes=[slab([1, 1, 1], [side, -1, 0], density=2)])
            return self.six_ways()
        first, mirrored = bake(1), bake(-1)[:, ::-1]
        self.assertLess(numpy.abs(first - mirrored[..., [3, 1, 2, 0, 4, 5]]).max(), 0.02)
        self.assertGreater(numpy.abs(first - mirrored).max(), 0.3)

    def test_the_lamps_turn_with_the_camera(self):
        self.scene(emitters=[cloud()], camera={"height": 4, "position": [9, 0, 0], "roll": 90})
        maps = self.six_ways()
        self.assertGreater(maps[:, 32:, 0].sum(), 4 * maps[:, :32, 0].sum())
        self.assertGreater(maps[:32, :, 1].sum(), 4 * maps[32:, :, 1].sum())

    def test_the_alphas_are_coverage_and_emission_and_the_colour_is_spread(self):
        self.scene(emitters=[GLOW, VEIL], background="white", post={"exposure": 2})
        meta = self.bake("six_way")
        plus, minus = self.pixels("f_six_way_positive.png"), self.pixels("f_six_way_negative.png")
        self.assertEqual(meta["emissive_scale"], 3)
        self.assertEqual([at(plus, x, 0)[3] for x in (-0.5, 0.5)], [255, 191])
        self.assertEqual([at(minus, x, 0)[3] for x in (-0.5, 0.5, 1.5)], [255, round(255 / 3), 0])
        self.assertEqual(at(plus, 1, 1.2)[3], 0)
        self.assertGreater(at(plus, 1, 1.2)[1], 240)
        self.assertNotIn(b"sRGB", (self.dir / "f_six_way_positive.png").read_bytes())


class Emissive(PassTest):
    def test_smoke_dims_it_and_the_scale_restores_it(self):
        self.scene(emitters=[GLOW, VEIL], lights=[sun(0, 0, -1)])
        scale = self.bake("emissive")["emissive_scale"]
        light = to_linear(self.pixels("f_emissive.png")[..., :3]) * scale
        whole = 3 * numpy.array([1, to_linear(127.5), 0])
        for x, share in (-0.5, 1), (0.5, 0.25), (1.5, 0):
            numpy.testing.assert_allclose(at(light, x, 0), whole * share, atol=0.02)

    def test_it_is_all_that_a_fire_shows_in_the_dark(self):
        fire = slab([1, 1, 1], density=1)
        fire["sources"][0]["heat"] = 0.6
        self.scene(volumes=[fire], lights=[{"type": "ambient", "intensity": 0}])
        scale = self.bake("emissive")["emissive_scale"]
        light = (to_linear(self.pixels("f_emissive.png")[..., 0]) * scale).clip(0, 1)
        self.assertGreater(light.max(), 0.1)
        self.assertLess(numpy.abs(light - self.light()).max(), 0.02)

    def test_a_scene_without_any_is_black_at_a_scale_of_1(self):
        self.scene(emitters=[VEIL])
        self.assertEqual(self.bake("emissive")["emissive_scale"], 1)
        self.assertEqual(self.pixels("f_emissive.png")[..., :3].max(), 0)


class Depth(PassTest):
    def distances(self):
        meta = self.bake("depth", "--bit-depth", 8)
        self.assertEqual(meta["animations"]["s"]["pivot_depth"], 10)
        share = self.pixels("f_depth.png")[..., 0] / 255
        return meta["depth_near"] + share * (meta["depth_far"] - meta["depth_near"])

    def test_it_is_the_mean_by_coverage(self):
        self.scene(emitters=[sprite("far", [0, 0, -2], 2), VEIL])
        found = self.distances()
        numpy.testing.assert_allclose([at(found, x, 0) for x in (-0.5, 0.5, 1.5)],
                                      [12, 0.75 * 10 + 0.25 * 12, 10], atol=0.01)

    def test_meshes_ribbons_and_gas_have_it(self):
        gas = 9 + 1 / 2 - 2 / (math.exp(4) - 1)  # the mean free path, cut off at the far side
        for things, expected in zip(KINDS[1:], (8.5, 10, gas)):
            self.scene(prewarm=0.2, **things)
            self.assertAlmostEqual(at(self.distances(), 0, 0), expected, delta=0.03)

    def test_a_given_range_is_kept(self):
        self.scene(emitters=[VEIL], passes={"depth_range": [9, 13]})
        self.assertEqual(self.bake("depth")["depth_far"], 13)
        self.assertEqual(at(self.pixels("f_depth.png"), 1, 0)[0], 64)


class Layouts(PassTest):
    MIX = {"name": "mine", "r": "six_way_negative.b", "g": "1 - Depth.R", "b": 0.2, "a": "color.a"}

    def test_channels_are_those_of_the_passes_even_unwritten(self):
        self.scene(emitters=[cloud()], sheet={"channels": [self.MIX], "padding": 3})
        self.bake("color,six_way,depth")
        expected = numpy.dstack([
            self.pixels("f_six_way_negative.png")[..., 2], 255 - self.pixels("f_depth.png")[..., 0],
            numpy.full((70, 70), 51), self.pixels("f.png")[..., 3]])
        self.pfx("sheet", "s.yaml", "-o", "only/f.png", "--grid", "1x1", "--set", "sheet.pass=[]")
        self.assertEqual(list(self.files("only")), ["f_mine.json", "f_mine.png"])
        numpy.testing.assert_array_equal(self.pixels("only/f_mine.png"), expected)

    def test_a_wrong_layout_is_refused(self):
        for change, words in [({"r": "dept.r"}, "did you mean 'depth.r'"), ({"g": 2}, "0 to 1"),
                              ({"name": "../x"}, "part of a file's"),
                              ({"name": "Depth"}, "already"),
                              ({"a": "add.r"}, "with straight alpha")]:
            self.scene(emitters=[VEIL], sheet={"channels": [{**self.MIX, **change}]})
            self.assertIn(words, self.pfx("sheet", "s.yaml", "-o", "f.png", code=2).stderr)
        self.assertEqual(list(self.files()), ["s.yaml"])

    def test_an_exr_sheet_keeps_the_light_past_white(self):
        self.scene(emitters=[GLOW, VEIL])
        meta = self.bake("color,emissive", out="f.exr")
        self.assertEqual((meta["alpha"], meta["emissive_scale"]), ("premultiplied", 1))
        self.assertAlmostEqual(at(self.floats("f_emissive.exr"), -0.5, 0)[0], 3, delta=0.01)
        numpy.testing.assert_allclose(at(self.floats("f.exr"), 0.5, 0)[[0, 3]], [1.5, 0.75], 0.01)


class Frames(PassTest):
    ALL = "color,motion,normal,six_way,emissive,depth"

    def setUp(self):
        super().setUp()
        self.scene(fps=4, emitters=[{**GLOW, "intensity_over_life": [1, 9]}, cloud(speed=0.5)])

    def test_a_frame_is_the_sheets_cell(self):
        self.pfx("s.yaml", "-o", "out/", "--pass", self.ALL, "--frames", 1)
        self.pfx("sheet", "s.yaml", "-o", "f.png", "--pass", self.ALL, "--grid", "4x1")
        meta = json.loads((self.dir / "f.json").read_text())["meta"]
        ranges = json.loads((self.dir / "out/s_passes.json").read_text())
        self.assertEqual(ranges, {"pivot_depth": 10, **{key: meta[key] for key in (
            "motion_scale", "emissive_scale", "depth_near", "depth_far", "six_way_tint")}})
        for name in set(meta["images"]) - {"color"}:
            numpy.testing.assert_array_equal(self.pixels(f"out/s_{name}_0001.png"),
                                             self.pixels(f"f_{name}.png")[:, 64:128], name)

    def test_shards_and_resume_give_the_same_files(self):
        self.pfx("s.yaml", "-o", "all/", "--pass", self.ALL)
        for shard in "1/2", "2/2":
            self.pfx("s.yaml", "-o", "out/", "--pass", self.ALL, "--shard", shard)
        for lost in "s_depth_0002.png", "s_passes.json":
            (self.dir / "out" / lost).unlink()
            said = self.json("s.yaml", "-o", "out/", "--pass", self.ALL, "--resume")
            self.assertEqual(said["scenes"][0]["rendered"], 1)
        self.assertEqual(self.files("out"), self.files("all"))
        said = self.pfx("assemble", "out", "-o", "f.png").stderr
        self.assertIn("only colour is assembled", said)

    def test_scenes_that_share_a_sheet_need_the_same_ranges(self):
        for name, scale in ("a", 2), ("b", 3):
            self.write(f"fx/{name}.yaml",
                       f"{{emitters: [{{rate: 9}}], passes: {{emissive_scale: {scale}}}}}")
        result = self.pfx("sheet", "fx", "-o", "f.png", "--pass", "emissive", code=2)
        self.assertIn("their 'passes' must be the same", result.stderr)

    def test_a_lossy_format_and_an_unknown_pass_are_refused(self):
        for out, name, words in [("f.gif", "depth", "--pass does not apply to .gif"),
                                 ("out/", "sixway", "did you mean 'six_way'")]:
            self.assertIn(words, self.pfx("s.yaml", "-o", out, "--pass", name, code=2).stderr)
