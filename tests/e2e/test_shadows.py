"""Shadows, against closed forms."""

import math

import numpy

from studio import PLACES, WALL, StudioTest, at, cloud, slab, sprite, sun
from support import ROOT

SLANT = sun(1, 0, -1, intensity=math.sqrt(2))  # it lights the wall with 1
BOX = {"type": "box", "size": [0.5, 1, 0.5], "position": [-1.2, 0.25, 1.5]}
BULB = {"position": [-3, 0, 3], "intensity": 20, "shadows": True, "shadow_softness": 0.02}


class OnObjects(StudioTest):
    def loss(self):
        """The share of the light that the shadows take."""
        return 1 - self.light() / self.light("--set", "lights.0.shadows=false").clip(1e-6)

    def assert_patch(self, loss, x, y, area):
        self.assertAlmostEqual(loss.sum() / 256, area, delta=0.03 * area)
        self.assertAlmostEqual(loss.sum(0) @ PLACES / loss.sum(), x, delta=0.02)
        self.assertAlmostEqual(-loss.sum(1) @ PLACES / loss.sum(), y, delta=0.02)

    def test_a_boxs_shadow_has_its_place_and_size(self):
        self.scene(lights=[SLANT], objects=[WALL, BOX])
        self.assert_patch(self.loss(), -1.2 + 1.5, 0.25, (0.5 + 0.5) * 1)

    def test_nothing_is_left_of_a_shadow_that_has_gone(self):
        """A thing that casts none moves into one, and a sprite that casts one moves on."""
        card = {**WALL, "size": 0.5, "cast_shadows": False,
                "position": {"keys": {0: [-1.5, -1.5, 0.6], 0.1: [-0.3, 0.25, 0.6]}}}
        flier = sprite("flier", [-1.5, -1, 1], 0.4, velocity=[9, 0, 0])
        for emitters in [], [flier]:
            self.scene(lights=[{**BULB, "shadow_softness": 0.1}], objects=[WALL, BOX, card],
                       emitters=emitters, duration=0.2)
            numpy.testing.assert_array_equal(self.film()[5], self.light(frame=5))

    def test_a_lit_sprite_that_is_seen_edge_on_changes_nothing(self):
        flat = sprite("flat", [0, 0, 1], 0.4, lit=True, billboard="horizontal", scroll=[1, 1])
        pictures = []
        for emitters in [], [{**flat, "cast_shadows": False, "self_shadow": 1}]:
            self.scene(lights=[BULB], objects=[WALL], emitters=emitters)
            pictures.append(self.light())
        numpy.testing.assert_allclose(*pictures, atol=1e-4)

    def test_a_point_light_enlarges_it_across_the_faces_of_its_map(self):
        card = {**WALL, "size": 0.6, "position": [-1.5, 0.2, 1.5]}
        self.scene(lights=[BULB], objects=[WALL, card])
        self.assert_patch(self.loss(), 0, 0.4, 1.2 ** 2)

    def test_the_edge_is_as_wide_as_the_softness(self):
        for softness in 0.3, 0.6:
            lid = {**WALL, "size": [4, 2], "position": [-3, 3, 3]}
            self.scene(lights=[sun(0, -1, -1, shadow_softness=softness)], objects=[WALL, lid])
            row = self.loss()[32]
            self.assertEqual((row[0], row[-1]), (1, 0))
            # A tent's deviation is its width over sqrt(24); the texels' own width adds to it.
            slope = -numpy.diff(row)
            self.assertAlmostEqual(slope @ PLACES[1:], -1 + 1 / 32, delta=0.03)
            deviation = math.sqrt(slope @ (PLACES[1:] - slope @ PLACES[1:]) ** 2)
            self.assertAlmostEqual(deviation * math.sqrt(24) / softness, 1.1, delta=0.15)

    def test_nothing_shadows_itself_at_any_angle(self):
        ball = {"type": "sphere", "size": 3}
        for light in (sun(1, 0.3, -0.08), sun(0, 0, -1), sun(1, 1, -1, shadow_softness=0.5),
                      {**BULB, "position": [2, 1, 0.2], "intensity": 4}, BULB):
            for thing in {**WALL, "type": "box", "size": [40, 0.01, 40]}, ball:
                with self.subTest(light=light, thing=thing):
                    behind = {"type": "box", "size": 3, "position": [0, 0, -9], "holdout": True}
                    self.scene(lights=[light], objects=[thing, behind])
                    lost = self.light("--set", "lights.0.shadows=false") - self.light()
                    self.assertLess(lost.max(), 0.02)

    def test_a_shadow_starts_at_the_foot_of_its_caster(self):
        self.scene(lights=[SLANT], objects=[WALL, {"type": "box", "position": [0, 0, 0.5]}])
        self.assertLess(self.light()[32, 40:52].max(), 0.01)

    def test_a_slow_casters_shadow_creeps_evenly(self):
        box = {**BOX, "position": {"keys": {0: [-1.2, 0, 1.5], 1: [-1.2, 0.5, 1.5]}}}
        self.scene(lights=[{**SLANT, "shadow_softness": 0.5}], objects=[WALL, box], fps=8)
        loss = 1 - self.film()[:, :, 37]
        self.assertLess(numpy.abs(numpy.diff(-loss @ PLACES / loss.sum(1)) - 1 / 16).max(), 0.02)

    def test_n_layers_leave_the_nth_power(self):
        for light in SLANT, BULB:
            for n in 1, 2, 4:
                layers = [sprite(f"n{i}", [-1.4 - 0.3 * i, 0, 1.4 + 0.3 * i], color=[1, 1, 1, 0.3])
                          for i in range(n)]
                self.scene(lights=[light], objects=[WALL], emitters=layers)
                self.assertAlmostEqual(1 - at(self.loss(), 0, 0), 0.7 ** n, delta=0.015)

    def test_each_kind_of_thing_casts_unless_it_is_told_not_to(self):
        place = [-1.5, 0, 1.5]
        streak = sprite("e", [-1.5, -1, 1.5], 0.6, speed=100, direction=90, drag=50, trail={
            "duration": 9, "width_over_length": 1, "texture": "builtin:square", "head": False})
        walker = {"name": "e", "type": "model", "file": str(ROOT / "assets" / "walker.glb"),
                  "position": [-1.5, -1, 1.5]}
        gas = slab([1, 1, 0.5], place, name="e", density=1)
        for kind, thing, left in [("emitters", sprite("e", place, mesh="builtin:sphere"), 0),
                                  ("emitters", streak, 0), ("objects", walker, 0),
                                  ("volumes", gas, math.exp(-0.5 * math.sqrt(2)))]:
            with self.subTest(thing=thing):
                things = {"objects": [WALL]}
                things.setdefault(kind, []).append(thing)
                self.scene(lights=[SLANT], prewarm=0.2, **things)
                self.assertAlmostEqual(at(self.light(), 0, 0), left, delta=0.03)
                self.assertEqual(at(self.light("--set", f"{kind}.e.cast_shadows=false"), 0, 0), 1)

    def test_light_that_is_added_casts_nothing(self):
        glow = sprite("e", [-1.5, 0, 1.5], blend="additive")
        self.scene(lights=[SLANT], objects=[WALL], emitters=[glow])
        self.assertEqual(at(self.light(), 0, 0), 1)

    def test_a_catcher_shows_the_share_that_is_taken_as_coverage(self):
        self.scene(lights=[SLANT, {"type": "ambient", "intensity": 1 / 3}],
                   objects=[{**WALL, "shadow_catcher": True}, BOX])
        self.pfx("s.yaml", "-o", "f.png", "--frames", 0)
        image = self.pixels("f.png")
        numpy.testing.assert_allclose(at(image, 0.3, 0.25), [0, 0, 0, 0.75 * 255], atol=1)
        self.assertEqual(image[50:].max(), 0)

    def test_a_fit_keeps_the_caught_shadow(self):
        self.scene(lights=[SLANT], objects=[{**WALL, "shadow_catcher": True}],
                   emitters=[sprite("e", [0, 0, 1.5])], duration=0.1)
        self.pfx("sheet", "s.yaml", "-o", "f.png", "--fit", "--grid", "1x1")
        row = self.pixels("f.png")[32]
        self.assertGreater(((row[:, 3] > 250) & (row[:, 0] < 5)).sum(), 20)


class OnParticlesAndGas(StudioTest):
    def test_an_objects_shadow_crosses_each_kind_of_receiver(self):
        roof = {"type": "plane", "size": [4, 8], "position": [-2, 4, 0]}
        streak = sprite("e", [-1, 0, 0], speed=100, direction=0, drag=50, lit=True, trail={
            "duration": 9, "width_over_length": 1, "texture": "builtin:square", "head": False})
        for things in [{"emitters": [sprite("e", [0, 0, 0], 3, lit=True)]},
                       {"emitters": [sprite("e", [0, 0, 0], 3, lit=True, mesh="builtin:sphere")]},
                       {"emitters": [streak]}, {"volumes": [slab([3, 1, 1], density=1)]}]:
            with self.subTest(things=things):
                self.scene(lights=[sun(0, -1, -0.5)], objects=[roof], prewarm=0.2, **things)
                light = self.light()
                self.assertLess(at(light, -0.25, 0.2), 0.005)
                free = at(self.light("--set", "lights.0.shadows=false"), 0.25, 0.2)
                self.assertGreater(free, 0.2)
                self.assertAlmostEqual(at(light, 0.25, 0.2), free, delta=0.01)

    def test_each_layer_of_an_emitter_gets_what_those_before_it_leave(self):
        row = sprite("row", [0, 0, 0], 0.6, lit=True, color=[1, 1, 1, 0.4], bursts=[{"count": 4}],
                     shape={"type": "line", "size": 3, "even": True})
        for light in sun(1, 0, 0, shadows=False), {"position": [-9, 0, 0], "intensity": 99}:
            for strength in 0.5, 1:
                self.scene(lights=[light], emitters=[{**row, "self_shadow": strength}])
                shaded, free = self.light(), self.light("--set", "emitters.row.self_shadow=0")
                left = [at(shaded, x, 0) / at(free, x, 0) for x in (-1.5, -0.5, 0.5, 1.5)]
                numpy.testing.assert_allclose(left, (1 - 0.4 * strength) ** numpy.arange(4),
                                              atol=0.02)

    def test_gas_and_sprites_dim_each_other(self):
        self.scene(lights=[sun(1, 0, 0)], volumes=[slab([1, 2, 2], [-1, 0, 0], density=0.7)],
                   emitters=[sprite("e", [1, 0, 0], 0.5, lit=True, color=[1, 1, 1, 0.5])])
        for direction, x, left in ("[1,0,0]", 1, math.exp(-0.7)), ("[-1,0,0]", -1, 0.5):
            aim = "--set", f"lights.0.direction={direction}", "--set", f"emitters.e.size={2 - x}"
            ratio = at(self.light(*aim), x, 0) / at(
                self.light(*aim, "--set", "lights.0.shadows=false"), x, 0)
            self.assertAlmostEqual(ratio, left, delta=0.05)

    def test_a_thick_cloud_has_a_dark_side_from_any_direction(self):
        for x, y in (1, 0), (0, 1), (-0.7, -0.7):
            for light in sun(-x, -y, 0, shadows=False), {"position": [4 * x, 4 * y, 0]}:
                self.scene(lights=[{**light, "intensity": 4}], emitters=[cloud()])
                image = self.light()
                towards = PLACES * x - PLACES[:, None] * y
                self.assertGreater(image[towards > 0].sum(), 4 * image[towards < 0].sum())

    def test_a_drifting_clouds_shade_is_steady(self):
        drift = cloud(velocity=[0.3, 0.2, 0.1], forces=[{"type": "turbulence", "strength": 0.5}])
        del drift["speed"]
        self.scene(lights=[sun(-1, -0.5, -0.3)], emitters=[drift])
        shaded, plain = (numpy.abs(numpy.diff(film, 2, axis=0)).mean((1, 2)) for film in (
            self.film(), self.film("--set", "emitters.cloud.self_shadow=0")))
        self.assertLess(shaded.max(), plain.max())

    def test_a_subset_of_frames_is_the_same_with_blur(self):
        sparks = sprite("e", [0, 0, 1], 0.4, rate=30, speed=2, lit=True, blur=True, self_shadow=1)
        self.scene(lights=[SLANT, BULB], objects=[WALL, BOX], fps=24, motion_blur={"fade": 0.2},
                   emitters=[sparks, cloud(speed=1)])
        self.pfx("s.yaml", "-o", "all/", "--pass", "color,six_way")
        self.pfx("s.yaml", "-o", "some/", "--pass", "color,six_way", "--frames", "9,17", "-j", 1)
        whole = self.files("all")
        self.assertEqual([n for n, data in self.files("some").items() if data != whole[n]], [])


class Mistakes(StudioTest):
    def test_what_would_do_nothing_is_named(self):
        for fields, code, words in [
                ({"lights": [{"type": "ambient", "shadows": True}]}, 2, "shadows"),
                ({"lights": [{"shadow_softness": 1}]}, 0, "without 'shadows: true'"),
                ({"objects": [{"shadow_catcher": True}]}, 0, "no light has 'shadows: true'"),
                ({"objects": [{"shadow_catcher": True, "holdout": True}]}, 2, "not both"),
                ({"emitters": [cloud(blend="additive")]}, 0, "'self_shadow' has no effect"),
                ({"lights": [SLANT] * 13, "objects": [WALL, BOX], "emitters": [cloud()]}, 0,
                 "only the first 12 lights")]:
            with self.subTest(words):
                self.scene(**fields)
                said = self.pfx("s.yaml", "-o", "f.png", "--frames", 0, code=code).stderr
                self.assertRegex(said, r"s\.yaml:1:\d+: .*" + words)
