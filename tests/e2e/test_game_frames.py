"""Zoom, the scale of an atlas, pivots, marks, sections and outlines."""

import json

import numpy

from sheets import SheetTest, centre, extent, outside, pivot_of

VIEW = {"size": [64, 64], "fps": 10, "duration": 1,
        "camera": {"projection": "orthographic", "target": [0, 0, 0], "height": 8}}


def square(size=1, **fields):
    return {"bursts": [{"count": 1}], "life": 1, "speed": 0, "size": size,
            "texture": "builtin:square", **fields}


# At time t its side is 0.5 + 3.5 t, and its centre is at (2 t, t).
GROWING = {**VIEW, "sheet": {"fit": "each_frame"},
           "emitters": [square(size_over_life=[0.5, 4], velocity=[2, 1, 0])]}


class Zoom(SheetTest):
    def test_every_frame_fills_its_cell_and_scale_and_pivot_undo_that(self):
        data = self.sheet(GROWING)
        unit = data["meta"]["animations"]["fx"]["pixels_per_unit"]
        for frame, (cell, entry) in enumerate(self.cells(data)):
            t = frame / 10
            left, top, right, bottom = extent(cell)
            self.assertGreater(right - left, 0.85 * 64)
            self.assertTrue(0 < left and 0 < top and right < 64 and bottom < 64)
            side = (cell[..., 3].sum() / 255) ** 0.5 * entry["scale"] / unit
            self.assertAlmostEqual(side / (0.5 + 3.5 * t), 1, delta=0.02)
            place = (centre(cell) - pivot_of(entry)) * entry["scale"] / unit
            numpy.testing.assert_allclose(place, [2 * t, -t], atol=0.02)

    def test_a_flicker_does_not_shake_it(self):
        keys = {frame / 30: 1 + 0.3 * (frame % 3 == 1) + frame / 15 for frame in range(31)}
        data = self.sheet({**GROWING, "fps": 30, "emitters": [square(size_over_life=keys)]})
        scales = numpy.array([entry["scale"] for entry in data["frames"].values()])
        self.assertLess(scales[0], 0.5)
        self.assertTrue((numpy.diff(scales[:-1]) >= 0).all(), scales)
        self.assertLess(abs(numpy.diff(scales[1:-1], 2)).max(), 0.01)

    def test_motion_vectors_lead_to_the_same_point_in_the_next_cell(self):
        scene = {**GROWING, "emitters": [square(0.5, velocity=[3, 0, 0]),
                                         square(position=[-1, 2, 0], texture="builtin:soft")]}
        data = self.sheet(scene, "--pass", "color,motion", "--bit-depth", 16)
        cells = [cell for cell, _ in self.cells(data)]
        for frame, (motion, _) in list(enumerate(self.cells(data, image="motion")))[:-1]:
            def still_one(cell):
                top = extent(cell)[1]
                rows = numpy.arange(64)[:, None, None]
                return centre(cell * (rows < (top + extent(cell)[3]) / 2))
            here, there = still_one(cells[frame]), still_one(cells[frame + 1])
            stored = motion[int(here[1]), int(here[0]), :2]
            step = (stored / 127.5 - 1) * data["meta"]["motion_scale"] * [64, -64]
            numpy.testing.assert_allclose(step, there - here, atol=0.25)

    def test_bloom_and_blur_keep_their_size_in_the_world(self):
        scene = {**GROWING, "post": {"bloom": {"intensity": 1, "threshold": 0.2, "radius": 4}},
                 "size": [128, 128], "alpha": "premultiplied", "motion_blur": {"fade": 0.1},
                 "emitters": [square(0.6, velocity=[6, 0, 0], blur=True)]}
        light = {}
        for fit in "each_frame", "true":
            data = self.sheet(scene, "--set", f"sheet.fit={fit}")
            light[fit] = [cell[..., 0].sum() * entry.get("scale", 1) ** 2
                          for cell, entry in self.cells(data)]
        numpy.testing.assert_allclose(light["each_frame"], light["true"], rtol=0.1)

    def test_for_a_particle_the_pivot_stays_put(self):
        frames = self.sheet(GROWING, "--engine", "unity")["frames"].values()
        self.assertLess(numpy.ptp([pivot_of(entry) for entry in frames], axis=0).max(), 1e-3)
        self.assertLess(min(entry["scale"] for entry in frames), 0.4)
        self.assertNotIn("warning: the pivot", self.said)

    def test_what_cannot_follow_it_is_refused_or_told(self):
        self.assertIn("a 'background' cannot follow",
                      self.refusal({**GROWING, "background": "red"}))
        self.scene(GROWING)
        said = self.pfx("sheet", "fx.yaml", "-o", "fx.png", "--meta", "sparrow").stderr
        self.assertIn("cannot hold the scale that undoes", said)


class AtlasScale(SheetTest):
    def sides(self, *options):
        for name, size in ("small", 1), ("large", 3):
            self.write(f"{name}.yaml", json.dumps({**VIEW, "emitters": [square(size)]}))
        self.pfx("sheet", "small.yaml", "large.yaml", "-o", "out/fx.png", *options)
        data = self.metadata("out/fx.png")
        return [(self.cells(data, name)[0][0][..., 3].sum() / 255) ** 0.5
                for name in ("small", "large")]

    def test_fitted_effects_keep_their_sizes_beside_each_other(self):
        small, large = self.sides("--fit")
        self.assertGreater(large, 54)
        self.assertAlmostEqual(large / small, 3, delta=0.05)

    def test_each_effect_fills_its_own_cells(self):
        self.assertGreater(min(self.sides("--set", "sheet.fit=each_effect")), 54)


class Timeline(SheetTest):
    SPELL = {**VIEW, "fps": 20, "duration": "auto",
             "sections": [{"name": "cast"}, {"name": "hold", "start": 0.5, "loop": True},
                          {"name": "end", "start": 1.2}],
             "marks": [{"name": "flash", "time": 0.12}, {"name": "hit", "time": 1.3}],
             "emitters": [{"rate": 30, "life": [0.2, 0.4], "speed": 5, "size": 1,
                           "forces": [{"type": "turbulence", "strength": 20}]},
                          square(2, life=0.3)]}

    def test_the_pivot_is_where_the_scene_says(self):
        data = self.sheet({**VIEW, "pivot": {"keys": {0: [1, -2, 0], 1: [3, -2, 0]}},
                           "emitters": [square()]})
        for frame, (_, entry) in enumerate(self.cells(data)):
            numpy.testing.assert_allclose(pivot_of(entry), [40 + 1.6 * frame, 48], atol=1e-3)

    def test_a_mark_names_the_first_frame_that_shows_its_moment(self):
        scene = {**VIEW, "marks": [{"name": "hit", "time": 0.33}],
                 "emitters": [square(bursts=[{"count": 1, "time": 0.33}], life=0.5)]}
        for options in [], ["--grid", "4x4"], ["--set", "time_curve=[0, 0.2, 1]"]:
            data = self.sheet(scene, *options)
            first = [cell[..., 3].any() for cell, _ in self.cells(data)].index(True)
            self.assertEqual(data["meta"]["animations"]["fx"]["marks"],
                             [{"name": "hit", "frame": first, "time": 0.33}])

    def test_sections_are_the_parts_of_one_film_and_say_what_follows(self):
        data = self.sheet(self.SPELL, "--alpha", "premultiplied")
        self.assertEqual(self.said, "")
        told = data["meta"]["animations"]
        self.assertEqual([(name, own["loop"], own.get("next")) for name, own in told.items()],
                         [("fx_cast", False, "fx_hold"), ("fx_hold", True, "fx_end"),
                          ("fx_end", False, None)])
        self.assertEqual(told["fx_end"]["marks"], [{"name": "hit", "frame": 2, "time": 0.1}])
        self.pfx("fx.yaml", "-o", "film/", "--alpha", "premultiplied")
        cells = [cell for name in told for cell, _ in self.cells(data, name)]
        self.assertEqual(len(cells), len(self.files("film")))
        for number, cell in enumerate(cells):
            self.assertLessEqual(abs(cell - self.pixels(f"film/fx_{number:04}.png")).max(), 1)

    def test_the_loop_ends_as_it_starts(self):
        data = self.sheet(self.SPELL, "--alpha", "premultiplied")
        (hold, _), (end, _) = (self.cells(data, name)[0] for name in ("fx_hold", "fx_end"))
        self.assertGreater(hold.sum(), 10000)
        # But for a particle that is born at that very moment.
        self.assertLess(abs(hold - end).sum(), 0.05 * hold.sum())

    def test_so_does_a_gas(self):
        gas = {"resolution": 16, "size": 8, "edge_fade": 0.2, "dissipation": 4, "turbulence": 20,
               "density": 1, "sources": [{"shape": {"type": "sphere", "radius": 1},
                                          "smoke": 1, "heat": 1}]}
        data = self.sheet({**self.SPELL, "duration": 3.5, "emitters": [], "volumes": [gas],
                           "alpha": "premultiplied"},
                          "--set", "sections.hold.start=2", "--set", "sections.end.start=3")
        hold, end = ([cell for cell, _ in self.cells(data, name)] for name in ("fx_hold", "fx_end"))
        self.assertNotIn("jump", self.said)
        self.assertLess(abs(hold[0] - end[0]).sum(), 0.2 * abs(hold[0] - hold[10]).sum())
        self.assertLess(end[-1].sum(), 0.7 * end[0].sum())

    def test_a_loop_that_starts_too_soon_is_told_of(self):
        self.sheet(self.SPELL, "--set", "sections.hold.start=0.2")
        self.assertIn("will jump when section 'hold' repeats", self.said)

    def test_each_section_gets_its_own_grid(self):
        data = self.sheet(self.SPELL, "--grid", "4x1")
        self.assertEqual(data["meta"]["grid"], {"columns": 4, "rows": 3})
        self.assertAlmostEqual(data["meta"]["animations"]["fx_hold"]["fps"], 4 / 0.7)

    def test_mistakes_are_refused(self):
        for change, words in [("marks.hit.time=9", "mark 'hit' is outside the effect"),
                              ("duration=1", "section 'end' has no frames"),
                              ("sections.end.start=0.5", "at least a frame after"),
                              ("sections.cast.loop=true", "only one section can loop"),
                              ("sections.end.name=Cast", "already a section"),
                              ("loop=true", "does not loop as a whole")]:
            self.assertIn(words, self.refusal({**self.SPELL, "marks": self.SPELL["marks"][:1] + [
                {"name": "hit", "time": 0.5}]}, "--set", change))


class Outlines(SheetTest):
    def area(self, corners):
        return numpy.cross(corners, numpy.roll(corners, -1, axis=0)).sum() / 2

    def test_a_disc_gets_nearly_the_regular_polygon(self):
        scene = {**VIEW, "size": [256, 256], "duration": 0.1, "alpha": "premultiplied",
                 "emitters": [square(4, texture="builtin:disc")]}
        for count in 4, 6, 8, 16:
            ((cell, entry),) = self.cells(self.sheet(scene, "--corners", count))
            corners = entry["vertices"]
            self.assertEqual((len(corners), outside(cell, corners)), (count, 0))
            radius = (extent(cell)[2] - extent(cell)[0]) / 2 + 1
            self.assertLess(self.area(corners),
                            1.03 * count * radius ** 2 * numpy.tan(numpy.pi / count))

    def test_a_slanted_bar_is_not_given_its_box_and_the_page_has_the_same_shape(self):
        scene = {**VIEW, "duration": 0.1, "alpha": "premultiplied",
                 "emitters": [square(1, aspect=6, rotation=45)]}
        ((cell, entry),) = self.cells(self.sheet(scene, "--corners", 6, "--pack"))
        area, kept = entry["frame"], entry["spriteSourceSize"]
        self.assertEqual(outside(cell, entry["vertices"]), 0)
        self.assertLess(self.area(entry["vertices"]), 0.5 * area["w"] * area["h"])
        numpy.testing.assert_allclose(
            numpy.subtract(entry["verticesUV"], entry["vertices"]),
            [[area["x"] - kept["x"], area["y"] - kept["y"]]] * len(entry["vertices"]), atol=0.01)
        self.assertAlmostEqual(
            sum(self.area(numpy.take(entry["vertices"], fan, axis=0))
                for fan in entry["triangles"]),
            self.area(entry["vertices"]))
