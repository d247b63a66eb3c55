"""How liquids are drawn, looped and cached, and what is said of mistakes in them."""

import json

import numpy
import yaml

from support import ProgramTest
from test_liquid_laws import named

RADIUS = 0.6
BALL = {"shape": {"type": "sphere", "radius": RADIUS}, "size": 0.05,
        "liquid": {"pool": True, "viscosity": 1}}
STILL = {"size": [96, 96], "duration": 1 / 30, "camera": {"height": 2}}
SPLASH = {"size": [48, 48], "fps": 25, "duration": 0.4, "camera": {"height": 2},
          "objects": [{"type": "plane", "size": 9, "position": [0, -0.5, 0], "visible": False}],
          "emitters": [{"name": "water", "shape": {"type": "sphere", "radius": 0.1}, "rate": 3000,
                        "life": 0.5, "direction": [0.3, -1, 0], "speed": 2, "size": 0.04,
                        "gravity": [0, -9, 0], "liquid": True}]}


def ball(**liquid):
    return {**BALL, "liquid": {**BALL["liquid"], **liquid}}


def across(size=96):
    """Each pixel's x and y, in units."""
    line = (numpy.arange(size) + 0.5) * 2 / size - 1
    return numpy.meshgrid(line, -line)


class LiquidTest(ProgramTest):
    def bake(self, *options, base=None, **scene):
        self.write("s.yaml", yaml.safe_dump(named({**(base or STILL), **scene})))
        self.pfx("s.yaml", "-o", "out/", "--force", *options)
        return self.pixels("out/s_0000.png") if (self.dir / "out/s_0000.png").exists() else None

    def plane(self, name):
        return self.pixels(f"out/s_{name}_0000.png")[..., :3] / 255


class Endings(LiquidTest):
    def test_a_toon_liquid_fades_with_its_tint(self):
        picture = self.bake(emitters=[{**ball(toon=True), "tint": "#ffffff80"}])
        self.assertAlmostEqual(picture[48, 48, 3], 128, delta=8)

    def test_a_liquid_that_dies_all_at_once_does_not_vanish_in_one_frame(self):
        self.bake(duration=0.8, emitters=[{**BALL, "bursts": [{"count": 7000}], "life": 0.75,
                                           "speed": 0, "liquid": "blood"}])
        areas = [self.pixels(f"out/s_{frame:04}.png")[..., 3].sum() for frame in range(24)]
        self.assertEqual(areas[-1], 0)
        self.assertLess(-numpy.diff(areas).min(), 0.55 * max(areas))

    def test_a_pool_alone_has_no_end_and_a_lake_is_refused(self):
        for scene, cause in [({"duration": "auto", "emitters": [BALL]}, "stays for ever"),
                             ({"emitters": [{**BALL, "size": 0.008}]}, "--limit particles")]:
            self.write("s.yaml", yaml.safe_dump(scene))
            self.assertIn(cause, self.pfx("check", "s.yaml", code=2).stderr)

    def test_a_stone_does_not_press_a_pool_through_the_floor(self):
        self.write("s.yaml", """
            duration: 0.4
            objects:
              - {type: plane, size: 10}
              - {type: sphere, size: 0.25, position: {keys: {0: [0, 0.6, 0], 0.15: [0, 0.1, 0]}}}
            emitters:
              - {position: [0, 0.05, 0], shape: {type: box, size: [0.5, 0.1, 0.5]},
                 gravity: [0, -9.8, 0], liquid: {pool: true}}""")
        found = json.loads(self.pfx("inspect", "s.yaml", "--particles", "--frames", "11").stdout)
        self.assertGreater(min(p["position"][1] for p in found["emitters"][0]["particles"]), -1e-3)


class Pictures(LiquidTest):
    def test_a_ball_has_the_outline_normals_thickness_and_alpha_of_a_ball(self):
        color = self.bake("--pass", "color,normal,thickness,depth",
                          emitters=[ball(clarity=1, gloss=0)],
                          passes={"thickness_scale": 2, "depth_range": [4, 6]})
        x, y = across()
        z = numpy.sqrt(numpy.maximum(RADIUS ** 2 - x * x - y * y, 0))
        inner = z > RADIUS / 2
        cosines = ((self.plane("normal") * 2 - 1) * numpy.dstack([x, y, z])).sum(axis=2) / RADIUS
        self.assertGreater(numpy.median(cosines[inner]), numpy.cos(numpy.radians(9)))
        self.assertGreater(numpy.percentile(cosines[inner], 2), numpy.cos(numpy.radians(20)))
        # A surface may be half a particle off, which along a slanted ray is RADIUS / z times more.
        slack = (BALL["size"] / 2 * RADIUS / z[inner]).mean()
        self.assertLess(abs(self.plane("thickness")[..., 0] * 2 - 2 * z)[inner].mean(), 2 * slack)
        self.assertLess(abs(self.plane("depth")[..., 0] * 2 + 4 - (5 - z))[inner].mean(), 0.03)
        self.assertLess(abs(color[..., 3] / 255 - (1 - numpy.exp(-2 * z)))[inner].mean(), 0.03)
        covered = self.bake(emitters=[ball(clarity=0)])[..., 3].sum() / 255
        self.assertAlmostEqual((covered / numpy.pi) ** 0.5 / 48, RADIUS, delta=BALL["size"] / 2)

    def test_a_tile_has_no_seam_where_a_liquid_lies_across_its_edge(self):
        for dimensions, toon in (2, False), (3, {"outline": 4}):
            middle, corner = (self.bake(
                dimensions=dimensions, tile="xy", camera={"height": 2, "target": [*place, 0]},
                alpha="premultiplied", emitters=[ball(toon=toon)])
                for place in ([0, 0], [0.375, 0.625]))
            self.assertLessEqual(abs(numpy.roll(middle, (30, -18), (0, 1)) - corner).max(), 2)

    def test_a_lone_particle_is_a_drop_of_its_volume(self):
        color = self.bake(emitters=[{"bursts": [{"count": 1}], "size": 0.5, "speed": 0,
                                     "liquid": {"clarity": 0}}])
        radius = (color[..., 3].sum() / 255 / numpy.pi) ** 0.5 * 2 / 96
        self.assertAlmostEqual(radius / (0.5 * (3 / 4 / numpy.pi) ** (1 / 3)), 1, delta=0.06)

    def test_laid_over_a_colour_it_is_what_is_drawn_on_that_colour(self):
        clear = self.bake("--alpha", "premultiplied", emitters=[ball()])
        for background in [20, 30, 200], [255, 255, 255]:
            drawn = self.bake(emitters=[ball()], background="#%02x%02x%02x" % tuple(background))
            laid = clear[..., :3] + numpy.array(background) * (1 - clear[..., 3:] / 255)
            self.assertLess(numpy.percentile(abs(laid - drawn[..., :3]), 99), 2)

    def test_a_ball_magnifies_what_is_behind_it(self):
        def width(refraction):
            color = self.bake(background="black", emitters=[
                {"bursts": [{"count": 1}], "speed": 0, "texture": "builtin:square", "size": 0.4},
                ball(clarity=1000, gloss=0, refraction=refraction)])
            return (color[48, :, 0] > 128).sum() * 2 / 96

        self.assertAlmostEqual(width(0), 0.4, delta=0.03)
        self.assertGreater(width(1), 0.55)

    def test_objects_and_later_particles_lie_before_or_behind_it(self):
        def middle(z, kind):
            thing = ({"objects": [{"type": "box", "size": 0.2, "position": [0, 0, z],
                                   "color": "black", "emissive": "lime"}]} if kind == "box" else {})
            sprite = [{"bursts": [{"count": 1}], "speed": 0, "position": [0, 0, z],
                       "texture": "builtin:square", "color": "lime"}] * (kind == "sprite")
            return self.bake(emitters=[ball(type="blood"), *sprite], **thing)[48, 48]

        for kind in "box", "sprite":
            self.assertEqual(list(middle(1, kind)), [0, 255, 0, 255])
            self.assertLess(middle(-1, kind)[1], 60)

    def test_its_motion_is_its_velocity(self):
        self.bake("--pass", "motion", passes={"motion_scale": 0.1}, emitters=[{
            "shape": BALL["shape"], "bursts": [{"count": 2000}], "size": 0.07, "liquid": "slime",
            "velocity": [3, -1.5, 0]}])
        motion = (self.plane("motion")[36:60, 36:60, :2].mean(axis=(0, 1)) * 2 - 1) * 0.1 * 2 * 30
        self.assertLess(abs(motion - [3, -1.5]).max(), 0.15)

    def test_it_casts_a_shadow_as_dark_as_it_is_opaque(self):
        def ground(clarity):
            return self.bake(
                lights=[{"type": "directional", "direction": [1, 0, -1], "shadows": True}],
                objects=[{"type": "box", "size": [4, 4, 0.1], "position": [0, 0, -1.05]}],
                emitters=[{**ball(clarity=clarity, refraction=0), "position": [-0.5, 0, 0]}]
            )[48, 72, 0]

        self.assertLess(ground(0), 20)
        self.assertTrue(60 < ground(1.5) < ground(1000) - 30)

    def test_lava_is_in_the_emissive_pass_and_water_is_not(self):
        for kind, glows in ("lava", True), ("water", False):
            self.bake("--pass", "emissive", emitters=[ball(type=kind, crust=0)])
            self.assertEqual(self.plane("emissive")[48, 48, 0] > 0.5, glows)

    def test_two_colours_mix_where_they_meet(self):
        halves = [{**ball(clarity=0, gloss=0), "color": color, "position": [x, 0, 0],
                   "shape": {"type": "box", "size": [0.6, 0.6, 0.3]}}
                  for x, color in [(-0.3, "red"), (0.3, "blue")]]
        self.bake("--pass", "albedo", emitters=halves)
        row = self.plane("albedo")[48]
        self.assertLess(abs(row[28] - [1, 0, 0]).max(), 0.02)
        self.assertLess(abs(row[68] - [0, 0, 1]).max(), 0.02)
        self.assertGreater(row[47, [0, 2]].min(), 0.5)

    def test_a_toon_has_its_bands_and_its_outline_and_nothing_else(self):
        toon = {"bands": 2, "outline": 4, "outline_color": "#ff00ff"}
        color = self.bake(emitters=[ball(toon=toon, gloss=0)])
        found, counts = numpy.unique(color[color[..., 3] == 255], axis=0, return_counts=True)
        self.assertEqual((counts > 0.04 * counts.sum()).sum(), 3)
        lined = counts[(found == [255, 0, 255, 255]).all(axis=1)].sum()
        self.assertAlmostEqual(lined / (2 * numpy.pi * (RADIUS * 48 + 2) * 4), 0.9, delta=0.2)

    def test_a_cutoff_s_normals_are_those_of_its_merged_shape(self):
        self.bake("--pass", "normal", emitters=[{
            "shape": {"type": "circle", "radius": 0.6}, "bursts": [{"count": 900}], "speed": 0,
            "size": 0.3, "cutoff": 0.5}])
        normal = self.plane("normal") * 2 - 1
        x, y = across()
        self.assertGreater(normal[numpy.hypot(x, y) < 0.4][:, 2].min(), 0.99)
        rim = abs(numpy.hypot(x, y) - 0.64) < 0.01
        self.assertGreater(((normal[..., 0] * x + normal[..., 1] * y)[rim] / 0.64).mean(), 0.5)

    def test_pieces_of_a_pile_hide_each_other_across_emitters(self):
        pieces = [{"bursts": [{"count": 1}], "speed": 0, "position": [0, 0, z], "color": color,
                   "mesh": "builtin:rock", "size": 0.6, "collision": {"each_other": True}}
                  for z, color in [(1, "red"), (0, "blue")]]
        for order in pieces, pieces[::-1]:
            self.assertEqual(list(self.bake(emitters=order)[48, 48]), [255, 0, 0, 255])


class Runs(LiquidTest):
    def test_threads_instruction_sets_and_subsets_change_no_bit(self):
        self.write("s.yaml", yaml.safe_dump(SPLASH))
        last = self.pfx("inspect", "s.yaml", "--frames", "0-9", "-j", 1).stdout.splitlines()[-1]
        for jobs, simd in (2, "baseline"), (3, "sse4"):
            self.assertEqual(self.pfx("inspect", "s.yaml", "--frames", 9, "-j", jobs,
                                      env={"PFXRENDER_SIMD": simd}).stdout.strip(), last)

    def test_the_cache_keeps_the_solve_through_a_change_of_look_but_not_of_motion(self):
        def solves_after(*options):
            self.bake("--cache", "cache", *options, base=SPLASH)
            return {path.name for path in (self.dir / "cache").rglob("*.crowd")}

        first = solves_after()
        self.assertGreater(len(first), 40)
        recoloured = ("--set", "emitters.water.color=red")
        self.assertEqual(solves_after(*recoloured), first)
        cached = self.files("out")
        self.bake(*recoloured, base=SPLASH)
        self.assertEqual(self.files("out"), cached)
        for path in (self.dir / "cache").rglob("*.*"):
            path.write_bytes(path.read_bytes()[:-5] + b"rubbi")
        solves_after(*recoloured)
        self.assertEqual(self.files("out"), cached)
        self.assertGreater(len(solves_after("--set", "emitters.water.speed=3") - first), 40)

    def test_a_loop_s_last_frame_leads_into_its_first_as_any_other_does(self):
        pool = {**BALL, "shape": {"type": "box", "size": [1, 0.2, 0.3]}, "size": 0.04,
                "position": [0, -0.4, 0], "gravity": [0, -9, 0]}
        for emitters in SPLASH["emitters"], [pool, *SPLASH["emitters"]]:
            self.bake("--alpha", "premultiplied", base=SPLASH, loop=True, fps=50, emitters=emitters)
            frames = [self.pixels(f"out/s_{n:04}.png") for n in range(20)]
            steps = [abs(frames[n] - frames[n - 1]).mean() for n in range(20)]
            self.assertLess(steps[0], 1.3 * numpy.median(steps))


class Messages(LiquidTest):
    def test_mistakes_are_named(self):
        for fields, message in [
                ("liquid: honey", "water, blood, slime"),
                ("liquid: true, size: [1, 2]", "must be one number above 0"),
                ("liquid: true, mesh: builtin:box", "'mesh' does not work on a liquid"),
                ("liquid: true, space: local", "carry it in a moving object"),
                ("liquid: {pool: true}", "needs a 'shape' to fill"),
                ("liquid: {pool: true}, shape: {type: box, size: 1}, rate: 9", "pour more from"),
                ("liquid: {pool: true}, shape: {type: circle, radius: 1}", "and a 'length'"),
                ("liquid: {pool: true}, shape: {type: box, size: 900}", "limit"),
                ("collision: {each_other: true, response: stick}", "raise its 'friction'")]:
            self.write("s.yaml", f"emitters:\n  - {{{fields}}}")
            said = self.pfx("check", "s.yaml", code=2).stderr
            self.assertIn("s.yaml:2:", said)
            self.assertIn(message, said)
