"""Rims, hard edges, outlines, palettes and tiles."""

import math
import struct

import numpy
from PIL import Image

from studio import PLACES, StudioTest, at, cloud, slab, sprite, sun

RADIUS = numpy.hypot(*numpy.meshgrid(PLACES, PLACES))


def dot(name="e", position=(0, 0, 0), **fields):
    """Its alpha is (1 - (r / 1.5)^2)^2, as the texture leaves half a texel free."""
    return sprite(name, position, 3 * 64 / 63, texture="builtin:soft", **fields)


def radius_at(alpha):
    return 1.5 * math.sqrt(1 - math.sqrt(alpha))


class StyleTest(StudioTest):
    def picture(self, *options, frame=0, **fields):
        self.scene(**fields)
        self.pfx("s.yaml", "-o", "f.png", "--frames", frame, *options)
        return self.pixels("f.png")


class Meshes(StyleTest):
    def test_fresnel_follows_the_angle(self):
        ball = sprite("e", [0, 0, 0], 3.6, mesh="builtin:sphere", billboard="plane")
        inside = RADIUS < 1.6
        rim = (1 - numpy.sqrt(1 - (RADIUS[inside] / 1.8) ** 2)) ** 2
        alpha = self.picture(emitters=[{**ball, "fresnel": 2}])[..., 3] / 255
        numpy.testing.assert_allclose(alpha[inside], rim, atol=0.015)
        self.scene(emitters=[{**ball, "intensity": 0.2,
                   "fresnel": {"opacity": 0, "brightness": 4}}])
        numpy.testing.assert_allclose(self.light()[inside], 0.2 * (1 + 4 * rim), atol=0.015)

    def test_one_or_both_sides_are_drawn(self):
        for mesh, layers in ("sphere", (1, 1, 2)), ("tube", (None, 1, 2)):
            shell = sprite("e", [0, 0, 0], 3, mesh=f"builtin:{mesh}", billboard="plane",
                           color=[1, 1, 1, 0.4])
            for sides, count in zip(({}, {"two_sided": False}, {"two_sided": True}), layers):
                if count:
                    alpha = at(self.picture(emitters=[{**shell, **sides}]), 0.3, 0.3)[3] / 255
                    self.assertAlmostEqual(alpha, 1 - 0.6 ** count, delta=0.005)

    def test_the_built_in_shapes_have_their_outlines(self):
        for mesh, area in [("ring", math.pi * 3 / 16), ("arc", math.pi * 3 / 32),
                           ("dome", math.pi / 8), ("tube", 1)]:
            shape = sprite(
                "e", [0, 0, 0],
                3, mesh=f"builtin:{mesh}", billboard="plane", two_sided=False)
            found = self.picture(emitters=[shape], post={
                                 "supersample": 4})[..., 3].sum() / 255 / 256
            self.assertAlmostEqual(found / 9, area, delta=0.005)


class Cutoffs(StyleTest):
    def test_the_edge_is_at_the_alpha_and_one_pixel_wide(self):
        for alpha in 0.2, 0.6:
            for blend in "alpha", "additive":
                self.scene(emitters=[dot(cutoff=alpha, blend=blend)])
                expected = ((radius_at(alpha) - RADIUS) * 16 + 0.5).clip(0, 1)
                self.assertLess(numpy.abs(self.light() - expected).max(), 0.06)
        levels = self.picture(emitters=[dot(cutoff=0.5)], filter="nearest")[..., 3]
        self.assertEqual(set(levels.flat), {0, 255})

    def test_puffs_join_where_neither_would_show_alone(self):
        pair = dot(cutoff=0.5, bursts=[{"count": 2}], shape={
                   "type": "line", "size": 1.9, "even": True})
        self.assertLess(radius_at(0.5), 0.95 - 0.1)
        self.assertEqual(at(self.picture(emitters=[pair]), 0, 0)[3], 255)

    def test_colour_goes_in_flat_bands(self):
        image = self.picture(
            emitters=[dot(cutoff={"alpha": 0.1, "colors": ["red", "lime", "blue"]})])
        for alpha, color in (0.17, [255, 0, 0]), (0.5, [0, 255, 0]), (0.9, [0, 0, 255]):
            self.assertEqual(list(at(image, radius_at(alpha), 0)), color + [255])
        image = self.picture(emitters=[dot(cutoff={"alpha": 0.1, "bands": 3}, color=[1, 0.6, 0])])
        for alpha, band in (0.2, 1), (0.5, 2), (0.9, 3):
            numpy.testing.assert_allclose(at(image, radius_at(alpha), 0), [
                                          85 * band, 51 * band, 0, 255], atol=1)

    def test_it_works_on_gas(self):
        for density, shown in (0.6, 0), (0.8, 255):  # ln 2 lies between them
            image = self.picture(volumes=[slab([2, 2, 1], density=density, cutoff=0.5)])
            self.assertEqual(at(image, 0, 0)[3], shown)

    def test_the_passes_and_the_shadow_have_the_same_edge(self):
        wall = {"type": "plane", "size": 40, "orientation": [90, 0, 0], "position": [0, 0, -2],
                "shadow_catcher": True}
        plain = self.picture("--pass", "color,six_way", emitters=[cloud(cutoff=0.5)])[..., 3]
        self.assertLessEqual(numpy.abs(self.pixels(
            "f_six_way_positive.png")[..., 3] - plain).max(), 1)
        image = self.picture(emitters=[dot(position=[-9, 0, 0], cutoff=0.5)], objects=[wall],
                             lights=[sun(9, 0, -2)])
        self.assertEqual([at(image, 0, y)[3] for y in (0.6, 1)], [255, 0])

    def test_random_as_gives_matching_particles(self):
        puffs = dot(
            "ink", rate=30, speed=[0, 2],
            rotation=[0, 360],
            forces=[{"type": "turbulence"}])
        twin = {**puffs, "name": "core", "random_as": "ink"}
        first = self.picture(frame=20, emitters=[puffs, {**twin, "visible": False}])
        numpy.testing.assert_array_equal(
            self.picture(frame=20, emitters=[{**puffs, "visible": False}, twin]), first)
        self.assertTrue(
            (self.picture(frame=20, emitters=[{**puffs, "name": "core"}]) != first).any())


class Outlines(StyleTest):
    def test_in_pixel_art_it_is_exactly_the_pixels_beside_the_silhouette(self):
        things = {"emitters": [cloud(lit=False, self_shadow=0, color="red")], "color_space": "srgb"}
        inside = self.picture(post={"hard_alpha": 0.5}, **things)[..., 3] > 0
        sides = [(0, 1), (0, -1), (1, 0), (-1, 0)]
        corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        for width, steps in (0.4, sides), (1, sides), (1.5, sides + corners):
            ring = numpy.any([numpy.roll(inside, step, (0, 1)) for step in steps], 0) & ~inside
            post = {"hard_alpha": 0.5, "outline": {"width": width, "color": "blue"}}
            image = self.picture(post=post, **things)
            numpy.testing.assert_array_equal(image[..., 3] > 0, inside | ring)
            numpy.testing.assert_array_equal(image[..., 2] == 255, ring)

    def test_a_smooth_one_has_its_width_and_leaves_no_gap_over_a_background(self):
        image = self.picture(emitters=[dot(cutoff=0.5, color="red")], background="lime",
                             post={"outline": {"width": 4, "color": "blue"}}, color_space="srgb")
        inner = radius_at(0.5)
        area = math.pi * ((inner + 0.25) ** 2 - inner ** 2)
        self.assertAlmostEqual(image[..., 2].sum() / 255 / 256, area, delta=0.06 * area)
        self.assertLessEqual(image[..., 1][RADIUS < inner + 0.15].max(), 1)


class Palettes(StyleTest):
    COLORS = [(250, 10, 20), (0, 0, 0), (30, 40, 240), (255, 255, 255)]

    def render(self, palette, *options):
        return self.picture(*options, post={"palette": palette, "hard_alpha": 0.05},
                            emitters=[dot(gradient_map=["blue", "red", "white"])])

    def test_each_kind_of_file_gives_the_same_indexed_png(self):
        rows = "".join(f"{r:3} {g:3} {b:3}\tname\n" for r, g, b in self.COLORS)
        digits = [bytes(color).hex() for color in self.COLORS]
        entries = b"".join(bytes(color) + b"\0" for color in self.COLORS)
        files = {"a.hex": "\r\n".join(digits).encode(),
                 "b.HEX": ("\n\n#".join([""] + digits).upper() + "\n").encode("utf-16"),
                 "c.gpl": f"GIMP Palette\nName: four\nColumns: 2\n#\n{rows}".encode("utf-8-sig"),
                 "d.pal": ("JASC-PAL\n0100\n4\n" + rows.replace("\tname", "\r")).encode(),
                 "e.pal": b"RIFF" + struct.pack("<I8sIHH", 32, b"PAL data", 20, 0x300, 4) + entries}
        for name, data in files.items():
            self.write(name, data)
        strip = Image.fromarray(numpy.array([self.COLORS], "uint8"))
        strip.resize((32, 8), Image.NEAREST).save(self.dir / "p.png")
        expected = self.render([f"#{text}" for text in digits])
        self.assertEqual(len(numpy.unique(expected[expected[..., 3] > 0], axis=0)), 3)
        for name in [*files, "p.png"]:
            with self.subTest(name):
                found = self.render(name, "--indexed")
                numpy.testing.assert_array_equal(found * (found[..., 3:] > 0), expected)
                with Image.open(self.dir / "f.png") as image:
                    self.assertEqual((image.mode, image.getpixel((0, 0))), ("P", 4))
                    self.assertEqual(image.getpalette()[:12], list(sum(self.COLORS, ())))

    def test_a_sheet_keeps_a_clear_entry_in_its_place(self):
        self.write("p.gpl", "GIMP Palette\nChannels: RGBA\n0 0 0 0 clear\n9 9 9 255\n255 0 0 255\n")
        self.render("p.gpl")
        self.pfx("sheet", "s.yaml", "-o", "g.png", "--indexed", "--grid", "2x1", "--padding", 2)
        with Image.open(self.dir / "g.png") as image:
            self.assertEqual((image.getpixel((0, 0)), image.info["transparency"]), (0, 0))
            self.assertEqual(len(image.getpalette()), 9)

    def test_mistakes_name_their_cause(self):
        self.write("bad.hex", "ff0000\nff00\n")
        for post, options, words in [({"palette": "bad.hex"}, [], "line 2 is not a colour"),
                                     ({"palette": "none.gpl"}, [], "cannot be loaded"),
                                     ({}, ["--indexed"], "needs a 'palette'"),
                                     ({"palette": ["red"]}, ["--indexed"], "needs 'hard_alpha'")]:
            self.scene(post=post, emitters=[dot()])
            self.assertIn(words, self.pfx("s.yaml", "-o", "out/", *options, code=2).stderr)
        self.assertEqual(list(self.files()), ["bad.hex", "s.yaml"])


class Tiles(StyleTest):
    def things(self, x, y):
        puffs = cloud(
            position=[x, y, 0],
            color={"min": "red", "max": "blue"},
            bursts=[{"count": 60}],
            trail={"duration": 0.3},
            speed=2)
        haze = sprite("haze", [x, y, 1], 2, texture="builtin:haze", distortion=3)
        return {"emitters": [puffs, dot("blob", [x, y + 1, 2], cutoff=0.8, intensity=2), haze],
                "beams": [{"from": [x - 3, y, 0], "to": [x + 3, y + 1, 0], "jitter": 0.3}],
                "volumes": [slab([1, 1, 1], name="gas") | {"position": [x, y - 1, 0]}],
                "objects": [{"type": "sphere", "position": [x + 1, y, 0]}],
                "lights": [{"type": "ambient"}], "post": {"bloom": {"radius": 6}, "outline": 2},
                "tile": "xy", "background": "gray"}

    def test_moving_everything_only_rolls_the_picture(self):
        options = "--pass", "color,motion", "--set", "passes.motion_scale=0.1"
        first = self.picture(*options, frame=9, **self.things(0, 0))
        motion = self.pixels("f_motion.png")
        moved = self.picture(*options, frame=9, **self.things(2, -10))
        self.assertLess(numpy.abs(numpy.roll(first, (32, 32), (0, 1)) - moved).mean(), 0.1)
        error = numpy.abs(numpy.roll(motion, (32, 32), (0, 1)) - self.pixels("f_motion.png"))
        self.assertLess(numpy.percentile(error, 95), 2)

    def test_the_seam_is_a_step_like_any_other_at_an_odd_size(self):
        fog = dot(rate=20, life=2, bursts=[], speed=1, color={"min": "black", "max": "white"},
                  shape={"type": "box", "size": [4, 4, 0]}, alpha_over_life=[0, 1, 0])
        for axis, tile in (2, "x"), (1, "y"):
            self.scene(emitters=[fog], tile=tile, loop=True, size=[61, 53],
                       post={"bloom": {"threshold": 0.1, "intensity": 1}})
            film = self.film()
            steps = numpy.abs(film - numpy.roll(film, 1, axis)).mean((0, 3 - axis))
            self.assertLess(steps[0], 1.3 * max(steps[1], steps[-1]))
        self.assertEqual(self.pfx("sheet", "s.yaml", "-o", "f.png", "-q").stderr, "")

    def test_turbulence_repeats_with_the_tile(self):
        def picture(x):
            return self.picture(frame=25, tile="x", forces=[{"type": "turbulence", "strength": 4}],
                                emitters=[dot(position=[x, 0, 0])])
        self.assertLessEqual(numpy.abs(picture(0.3) - picture(4.3))[..., 3].max(), 1)

    def test_it_needs_a_fixed_orthographic_view(self):
        for camera, words in ({"fov": 40}, "orthographic"), ({"height": 2, "fit": True}, "fitted"):
            self.scene(tile="x", camera=camera, emitters=[dot()])
            self.assertIn(words, self.pfx("s.yaml", "-o", "out/", code=2).stderr)
