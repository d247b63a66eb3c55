"""One bake for relighting: white smoke with a tint, fire that Unity keeps, and robust ranges."""

import json

import numpy

from sheets import SheetTest
from studio import to_linear

VIEW = {"size": [64, 64], "fps": 10, "duration": 0.1, "color_space": "linear",
        "camera": {"projection": "orthographic", "target": [0, 0, 0], "height": 4}}
PASSES = ["--pass", "color,six_way,emissive"]


def sprite(size, **fields):
    return {"bursts": [{"count": 1}], "life": 9, "speed": 0, "size": size, **fields}


def smoke(colour):
    return {**VIEW, "prewarm": 0.2, "volumes": [{"resolution": 16, "color": colour, "sources": [
        {"shape": {"type": "sphere", "radius": 0.8}, "position": [0, 0, 0], "smoke": 1}]}]}


class Relighting(SheetTest):
    def image(self, name):
        return self.pixels(f"out/fx_{name}.png") / 255

    def test_dark_smoke_has_the_maps_of_white_smoke_and_its_colour_as_the_tint(self):
        for scene in smoke, lambda colour: {**VIEW, "emitters": [sprite(3, color=colour)]}:
            self.sheet(scene("white"), *PASSES)
            white = self.image("six_way_positive")
            self.assertGreater(white[..., :3].max(), 0.6)
            self.assertEqual(self.sheet(scene("#403020"), *PASSES)["meta"]["six_way_tint"],
                             "#403020")
            numpy.testing.assert_array_equal(self.image("six_way_positive"), white)
            self.pfx("fx.yaml", "-o", "frames/", "--pass", "six_way")
            self.assertEqual(json.loads(self.files("frames")["fx_passes.json"])["six_way_tint"],
                             "#403020")

    def test_fire_times_the_positive_alpha_is_all_of_its_light(self):
        scene = {**VIEW, "emitters": [sprite(3, color="#ff8020", blend="additive", intensity=2),
                                      sprite(2, position=[0.8, 0, 1], color="#ffffffc0")]}
        scale = self.sheet(scene, *PASSES, "--engine", "unreal")["meta"]["emissive_scale"]
        light = to_linear(255 * self.image("emissive")[..., :3]) * scale
        apart = self.image("six_way_positive")
        self.assertGreater(((light[..., 0] > 0.3) & (apart[..., 3] == 0)).sum(), 50)
        for options in [], ["--engine", "unity"]:
            self.sheet(scene, *PASSES, *options)
            positive, negative = self.image("six_way_positive"), self.image("six_way_negative")
            alpha = positive[..., 3:]
            numpy.testing.assert_allclose(negative[..., 3:] * alpha * scale, light[..., :1],
                                          atol=0.02)
            numpy.testing.assert_allclose(positive[..., :3] * alpha,
                                          apart[..., :3] * apart[..., 3:], atol=0.01)
            numpy.testing.assert_allclose(
                to_linear(255 * self.image("emissive")[..., :3]) * scale
                * (alpha if options else 1), light, atol=0.03)

    def test_a_hot_texel_is_left_out_of_the_range_at_8_bits_and_keeps_its_hue(self):
        glow = {"texture": "builtin:square", "blend": "additive"}
        scene = {**VIEW, "emitters": [
            sprite(2, intensity=2, **glow),
            sprite(0.125, position=[1.5, 1.5, 0], intensity=200, color=[1, 0.5, 0], **glow)]}
        self.assertLess(self.sheet(scene, *PASSES)["meta"]["emissive_scale"], 3)
        numpy.testing.assert_allclose(self.image("emissive")[8, 56, :3], [1, 0.5, 0], atol=0.01)
        self.assertGreater(self.sheet(scene, *PASSES, "--bit-depth=16")["meta"]["emissive_scale"],
                           90)

    def test_so_is_one_fast_frame(self):
        path = {"keys": {0: [-1.5, 0, 0], 0.1: [0.5, 0, 0], 1: [1.4, 0, 0]}}
        scene = {**VIEW, "duration": 1, "emitters": [sprite(0.5, position=path, space="local")]}
        scales = [self.sheet(scene, "--pass=color,motion", f"--bit-depth={bits}")["meta"]
                  ["motion_scale"] for bits in (8, 16)]
        numpy.testing.assert_allclose(scales, [2 * 0.1 / 4, 2 / 4], rtol=0.01)
