"""Imports beside what Godot 4.6.3 drew on Forward+, measured as scripts/check-godot does."""

import sys

import numpy
from PIL import Image

from support import ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "scripts"))
from godot import cases4, textures  # noqa: E402

# Whether it is 2D, and on the GPU; its properties; and at 1.25 s, as the mean of four seeds, the
# light's centre and spread in pixels, its total, and each colour's share.
MEASURED = {
    "colour_and_limit": (
        True, True, {"color": "Color(0.9, 0.6, 0.4, 1)",
                     "velocity_limit_curve": 'SubResource("limit_texture")'},
        [12.1, 0.0, 6.4, 6.8, 259000, 0.5, 0.33, 0.18]),
    "restarts_and_hue": (
        True, False, {"lifetime": 0.8, "lifetime_randomness": 0.7, "hue_variation_max": 0.3,
                      "color_ramp": 'SubResource("ramp")'},
        [9.6, -0.0, 5.7, 5.5, 207000, 0.34, 0.29, 0.38]),
    "frames_and_swirl": (
        False, True, {"cells": True, "anim_offset_curve": 'SubResource("hump_texture")',
                      "tangential_accel_min": 1, "tangential_accel_max": 2},
        [20.7, 0.2, 10.8, 12.5, 964000, 0.36, 0.29, 0.36]),
    "oklab_and_preprocess": (
        False, False, {"color_ramp": 'SubResource("ramp")', "space": 2, "preprocess": 0.41,
                       "speed_scale": 0.5, "explosiveness": 0.5},
        [19.7, 0.4, 8.1, 11.6, 696000, 0.37, 0.32, 0.32]),
}


class Godot4Figures(ProgramTest):
    def test_the_light_is_where_godot_has_it(self):
        self.write("project.godot", "")
        for name, pixels in textures.for_godot4().items():
            Image.fromarray(pixels).save(self.dir / f"{name}.png")
        for name, (flat, gpu, properties, godot) in MEASURED.items():
            self.write("fx.tscn", cases4.scene(flat, gpu, {**properties, "amount": 800}))
            self.pfx("fx.tscn", "-o", "f.png", "--size=160x160", "--background=black", "--fps=120",
                     "--frames=150", "--set=loop=false", "--set=duration=2", "--set",
                     f"camera={{height: {160 if flat else 8}, projection: orthographic}}")
            image = self.pixels("f.png")[..., :3]
            light = image.sum(2) / image.sum()
            axes = numpy.mgrid[:160, :160][::-1] - 79.5
            centre = (light * axes).sum((1, 2))
            spread = numpy.sqrt((light * (axes - centre[:, None, None]) ** 2).sum((1, 2)))
            with self.subTest(name):
                numpy.testing.assert_allclose([*centre, *spread], godot[:4], atol=1.5)
                numpy.testing.assert_allclose(image.sum(), godot[4], rtol=0.1)
                numpy.testing.assert_allclose(image.sum((0, 1)) / image.sum(), godot[5:], atol=0.03)
