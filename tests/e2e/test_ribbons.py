"""Trails, chains, sweeps and beams, against closed forms."""

import json
import math

import numpy

from studio import PLACES, StudioTest, at, sprite, sun
from support import ROOT

SOLID = {"texture": "builtin:square", "width_over_length": 1}
X, Y = numpy.meshgrid(PLACES, -PLACES)
RADIUS = numpy.hypot(X, Y)


def streak(**trail):
    """In frame 15 it runs from (-1, 0) to (1, 0), and is 1 wide."""
    return sprite("e", [-1, 0, 0], speed=4, direction=0,
                  trail={**SOLID, "duration": 1, "head": False, **trail})


def beam(**fields):
    return {"name": "b", "from": [-1.5, 0, 0], "to": [1.5, 0, 0], "width": 0.25, **SOLID, **fields}


def blade(**trail):
    """By frame 15 it has turned from +Y to -X."""
    return {"orientation": {"keys": {0: 0, 1: 180}},
            "trail": {**SOLID, "type": "sweep", "from": [0, 1, 0], "to": [0, 1.8, 0], "duration": 1,
                      **trail}}


class RibbonTest(StudioTest):
    def shown(self, frame=15, **fields):
        self.scene(post={"supersample": 3}, **fields)
        return self.light(frame=frame)

    def assert_area(self, image, area):
        self.assertAlmostEqual(image.sum() / 256, area, delta=0.02 * area)


class Trails(RibbonTest):
    def test_a_smooth_arc_has_no_facets_wherever_its_birth_falls(self):
        def worst(smooth, start):
            orbit = {**streak(smooth=smooth, duration=0.05), "position": [0, 0, 0], "size": 0.1,
                     "start": start, "speed": 0, "shape": {"offset": [1.8, 0, 0]},
                     "forces": [{"type": "orbit", "axis": [0, 0, 1], "strength": 5400}]}
            image = self.shown(emitters=[orbit])
            sectors = (numpy.degrees(numpy.arctan2(Y, X)) // 10).astype(int)
            means = [numpy.average(RADIUS[sectors == s], weights=image[sectors == s])
                     for s in range(-18, 18) if image[sectors == s].sum() > 4]
            self.assertGreater(len(means), 24)
            return numpy.abs(numpy.array(means) - 1.8).max()
        self.assertGreater(worst(False, 0), 0.1)
        self.assertLess(max(worst(True, 0), worst(True, 0.004)), 0.012)

    def test_ends_add_their_areas(self):
        for ends, more in ("flat", 0), ("round", math.pi / 4), ("pointed", 1):
            self.assert_area(self.shown(emitters=[streak(ends=ends)]), 2 + more)

    def test_by_distance_a_stopped_trail_keeps_its_shape(self):
        diamond = streak(by_distance=True, width_over_length=[0, 1, 0])
        diamond["speed_over_life"] = {"keys": {0: 1, 0.5 / 9: 0}, "interpolation": "step"}
        image = self.shown(25, emitters=[diamond])
        self.assertLess(numpy.abs(image.sum(0) / 16 - (1 - numpy.abs(PLACES)).clip(0)).max(), 0.05)

    def test_one_in_a_plane_is_foreshortened_and_has_its_normal(self):
        tilted = {**streak(billboard="plane"), "orientation": [-60, 0, 0]}
        self.assert_area(self.shown(emitters=[tilted]), 2 * 0.5)
        self.pfx("s.yaml", "-o", "n.png", "--frames", 15, "--pass", "normal")
        numpy.testing.assert_allclose(at(self.pixels("n_normal.png"), 0, 0.1)[:3] / 127.5 - 1,
                                      [0, math.sqrt(0.75), 0.5], atol=0.01)

    def test_it_has_its_own_dissolve_and_gradient_map(self):
        eaten = streak(dissolve={"amount_over_life": 0.6, "softness": 0})
        self.assertAlmostEqual(self.shown(emitters=[eaten]).sum() / 256, 2 * 0.4, delta=0.06)
        tail = streak(dissolve={"amount_over_life": 0, "amount_over_length": [-1, 1, 1]})
        image = self.shown(emitters=[tail])
        self.assertEqual((at(image, 0.8, 0), image[:, :31].max()), (1, 0))
        image = self.shown(emitters=[streak(gradient_map=["white", [0.5, 0, 0]])])
        self.assertAlmostEqual(at(image, 0, 0), 0.214, delta=0.005)

    def test_a_chain_joins_particles_in_their_order_of_birth(self):
        corners = {"type": "path", "points": [[-1, -1, 0], [1, -1, 0], [1, 1, 0]], "even": True}
        chain = sprite("e", [0, 0, 0], 0.25, bursts=[{"count": 3}], shape=corners, trail={
            **SOLID, "type": "chain", "head": False, "color_over_length": ["white", "black"]})
        image = self.shown(emitters=[chain])
        self.assertEqual(at(image, 0, 0), 0)
        numpy.testing.assert_allclose(
            [at(image, 1, 0),
             at(image, 0, -1)],
            [0.522, 0.051],
            atol=0.03)

    def test_a_sweep_fills_the_sector_that_its_blade_has_passed(self):
        quarter = math.pi / 4 * (1.8 ** 2 - 1)
        image = self.shown(emitters=[blade()])
        self.assert_area(image, quarter)
        self.assertEqual((image[33:].max(), image[:, 33:].max()), (0, 0))
        self.assert_area(self.shown(emitters=[blade(duration=0.25)]), quarter / 2)
        self.assert_area(self.shown(emitters=[{**blade(), "start": 0.1, "duration": 0.2}]),
                         quarter * 0.4)
        self.assertEqual(self.pfx("check", "s.yaml", "--strict", "-q").stderr, "")

    def test_a_sweeps_edges_move_with_the_blade(self):
        self.scene(emitters=[blade(duration=0.25)], passes={"motion_scale": 0.1})
        self.pfx("s.yaml", "-o", "m.png", "--frames", 15, "--pass", "motion")
        motion = (self.pixels("m_motion.png")[..., :2] / 127.5 - 1) * 0.1 * 4
        for x in -1.15, -1.65:
            self.assertAlmostEqual(at(motion, x, 0.1)[1], x * math.radians(6), delta=0.012)

    def test_a_field_with_no_effect_is_named(self):
        for field, value, words in [("dissolve", {}, "move it into 'trail'"),
                                    ("scroll", [1, 0], "move it into 'trail'"),
                                    ("spin", 9, "'head: false'"), ("fresnel", 2, "'mesh'")]:
            self.scene(emitters=[{**streak(), field: value}])
            said = self.pfx("check", "s.yaml").stderr
            self.assertRegex(said, rf"s\.yaml:1:\d+: warning: '{field}' has no effect.*{words}")


class Beams(RibbonTest):
    def middle_line(self, image):
        return -PLACES @ image / image.sum(0).clip(1e-9)

    def test_it_spans_its_ends_bows_and_grows(self):
        self.assert_area(self.shown(beams=[beam()]), 3 * 0.25)
        line = self.middle_line(self.shown(beams=[beam(bow=1)]))[12:52]
        numpy.testing.assert_allclose(line, 1 - (PLACES[12:52] / 1.5) ** 2, atol=0.03)
        image = self.shown(beams=[beam(grow={"keys": {0: 0, 1: 1}})])
        self.assert_area(image, 1.5 * 0.25)
        self.assertEqual(image[:, 32:].max(), 0)

    def test_a_jagged_one_meets_moving_things_and_joints(self):
        walker = {"name": "hero", "type": "model", "file": str(ROOT / "assets" / "walker.glb"),
                  "position": [1, -1.5, 0], "visible": False}
        mark = sprite("mark", [0, 0, 0], 0, parent="hero", joint="torch", space="local")
        mover = {"name": "orb", "visible": False, "position": {
            "keys": {0: [-1.5, -1, 0], 1: [-1.5, 1, 0]}}}
        self.scene(objects=[walker, mover], emitters=[mark],
                   beams=[beam(**{"from": "orb", "to": "torch"}, jitter=0.6, ends="round")])
        for frame in 3, 12, 24:
            state = json.loads(self.pfx("inspect", "s.yaml",
                               "--frames", frame, "--particles").stdout)
            x, y, _ = state["emitters"][1]["particles"][0]["position"]
            image = self.light(frame=frame)
            self.assertGreater(min(at(image, x, y), at(image, -1.5, frame / 15 - 1)), 0.9)

    def test_it_jitters_at_its_rate_within_its_amount_and_loops(self):
        bolt = beam(jitter={"amount": 0.5, "rate": 10}, width=0.06)
        self.scene(beams=[bolt], loop=True)
        film = self.film()
        changes = [frame for frame in range(1, 30) if (film[frame] != film[frame - 1]).any()]
        self.assertEqual(changes, list(range(3, 30, 3)))
        self.assertTrue(0.3 < numpy.abs(Y)[film.max(0) > 0].max() < 0.5 / (1 - 0.55))
        self.scene(beams=[{**bolt, "branches": 3, "texture": "builtin:noise", "scroll": [1.3, 0]}],
                   loop=True)
        numpy.testing.assert_allclose(self.light("--set", "prewarm=1", frame=4),
                                      self.light(frame=4), atol=0.01)

    def test_branches_fork_within_their_angle(self):
        image = self.shown(beams=[beam(branches={"count": 20, "angle": 30, "length": 0.4})],
                           dimensions=2)
        self.assertTrue(0.35 < numpy.abs(Y)[image > 0].max() < 3 * 0.4 * 0.5 + 0.07)

    def test_its_texture_slides_and_its_motion_vectors_say_so(self):
        self.scene(beams=[beam(texture="builtin:noise", scroll=[0.625, 0], width=1)])
        first, later = self.light(frame=0), self.light(frame=6)
        self.assertLess(numpy.abs(later[26:38, 20:54] - first[26:38, 14:48]).max(), 0.03)
        self.pfx("s.yaml", "-o", "m.png", "--frames", 0, "--pass", "motion")
        scale = json.loads((self.dir / "m_passes.json").read_text())["motion_scale"]
        self.assertAlmostEqual(scale * 64, 1, delta=0.02)
        self.assertEqual(at(self.pixels("m_motion.png"), 0, 0)[0], 255)

    def test_particles_are_born_on_it_while_it_is_on(self):
        sparks = {"name": "e", "rate": 300, "life": 9,
                  "speed": 0, "shape": "beam", "position": [5, 5, 5]}
        self.scene(beams=[beam(bow=1, start=0.2, duration=0.3)], emitters=[sparks])
        state = json.loads(self.pfx("inspect", "s.yaml", "--frames", 29, "--particles").stdout)
        x, y, _ = numpy.array([p["position"] for p in state["emitters"][1]["particles"]]).T
        self.assertEqual(len(x), 90)
        numpy.testing.assert_allclose(y, 1 - (x / 1.5) ** 2, atol=0.002)
        self.assertGreater(x.max() - x.min(), 2.7)

    def test_it_counts_for_auto_duration_fit_and_light(self):
        self.scene(beams=[beam(duration=0.5, to=[9, 0, 0], lit=True)], duration="auto",
                   lights=[sun(0, 0, -1)])
        self.pfx("sheet", "s.yaml", "-o", "f.png", "--fit", "--pass", "color,six_way", "--strict")
        self.assertEqual(len(json.loads((self.dir / "f.json").read_text())["frames"]), 15)
        self.assertGreater((self.pixels("f_six_way_positive.png")[32, :64, 3] > 0).sum(), 54)

    def test_mistakes_are_located(self):
        for fields, words in [({"beams": [beam(to="nobody")]}, "no object or emitter 'nobody'"),
                              ({"beams": [{"from": [0, 0]}]}, "needs 'to'"),
                              ({"emitters": [{"rate": 1, "shape": "beam"}]}, "needs 'beam'"),
                              ({"beams": [beam()], "duration": "auto"}, "is on for ever"),
                              ({"beams": [beam(random_as="c")]}, "no beam 'c'")]:
            self.scene(**fields)
            self.assertRegex(self.pfx("check", "s.yaml", code=2).stderr,
                             r"s\.yaml:1:\d+: .*" + words)
