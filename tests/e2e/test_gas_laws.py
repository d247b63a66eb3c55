"""What a gas must keep to: its amount, its size and its shape."""

import json
import math
import random

import numpy

from gas import BALL, PLUME, GasTest, slab, volume


def free(*sources, **fields):
    """With no box; a unit is 10 cells here too."""
    return {"name": "gas", "resolution": 30, "sources": sources, **fields}


def puff(position=(0, 0, 0), **values):
    return {"shape": BALL, "position": position, "smoke": 1, "duration": 0.01, **values}


def wind(*direction):
    return [{"type": "wind", "direction": direction, "drag": 50}]


def spread(values):
    return max(abs(value / numpy.mean(values) - 1) for value in values)


class NoBox(GasTest):
    def test_a_rocket_trails_smoke_along_its_whole_flight(self):
        flight = {"keys": {0: [-30, 0, 0], 1: [30, 0, 0]}}
        self.scene(free({"shape": BALL, "smoke": 1, "position": flight}), duration=1.1)
        whole = math.pi * 0.4 ** 2 * (60 + 4 / 3 * 0.4)
        self.assertAlmostEqual(self.amounts(31)["smoke"] / whole, 1, delta=0.02)
        self.assertEqual(self.pfx("check", "s.yaml").stderr.count("warning"), 0)

    def test_gas_is_kept_at_any_depth_and_dropped_only_far_to_a_side(self):
        def left(direction, **camera):
            self.scene(free(puff(), forces=wind(*direction)), camera={"height": 4, **camera})
            return self.amounts(29)["smoke"] / self.amounts(1)["smoke"]

        self.assertAlmostEqual(left([0, 0, -20]), 1, delta=0.01)
        self.assertAlmostEqual(left([3, 0, 0]), 1, delta=0.01)
        self.assertEqual(left([20, 0, 0]), 0)
        self.assertAlmostEqual(left([20, 0, 0], fit=True), 1, delta=0.01)

    def test_a_cache_gives_no_gas_that_another_camera_has_dropped(self):
        self.scene(free(puff(), forces=wind(20, 0, 0)))
        wide = ["--set", "camera.height=50"]
        fresh = self.states(*wide)
        narrow = self.states("--cache", "c")
        self.assertNotEqual(narrow, fresh)
        self.assertEqual(self.states("--cache", "c", *wide), fresh)
        self.assertEqual(self.states("--cache", "c"), narrow)

    def test_gas_that_outgrows_the_limit_is_refused(self):
        self.scene(free({"shape": BALL, "smoke": 1, "expansion": 200}, upres=2))
        run = self.pfx("s.yaml", "-o", "f.png", "--frames", 29, "--limit", "cells=200000", code=2)
        self.assertRegex(run.stderr, r"s.yaml:1:\d+: error: the gas of volume 'gas', at this "
                                     r"'resolution' and 'upres', asks for \d+ cells")
        self.assertFalse((self.dir / "f.png").exists())

    def test_a_warning_names_each_side_of_a_box_that_is_reached(self):
        self.scene(volume(slab([9, 1, 1]), slab([1, 4, 1], [0, 1.5, 0], start=0.5)))
        self.assertIn("reaches the left, right and top sides of its box, first by frame 0",
                      self.pfx("check", "s.yaml").stderr)


class Size(GasTest):
    def test_a_blast_is_as_large_at_any_resolution_and_seed(self):
        blast = {"shape": {"type": "sphere", "radius": 0.25}, "fuel": 1, "heat": 1,
                 "duration": 0.1, "noise": 0.5}
        self.scene(free(blast))
        runs = [["--set", f"volumes.0.resolution={cells}", "--seed", seed]
                for cells, seed in [(40, 0), (40, 1), (48, 2), (48, 3), (80, 4), (136, 5)]]
        self.assertLess(spread([self.amounts(12, *run)["smoke"] for run in runs]), 0.15)
        self.assertLess(spread([self.light(12, *run)[..., 3].sum() ** 0.5 for run in runs]), 0.15)

    def test_fuel_swells_by_its_equation(self):
        # Gas that keeps its values as it swells grows by exp(expansion * fuel).
        for turbulence in 0, 7:
            self.scene(free(puff(smoke=0, fuel=1.2, duration=0), burn={"expansion": 1.5},
                            turbulence=turbulence, buoyancy=0))
            whole = 4 / 3 * math.pi * 0.4 ** 3 * 1.2 * math.exp(1.5 * 1.2)
            self.assertAlmostEqual(self.amounts(29)["smoke"] / whole, 1, delta=0.15)

    def test_another_source_changes_no_default(self):
        blast = puff(fuel=1, duration=0.15)
        self.scene(free(blast))
        alone = self.amounts(20)["smoke"]
        self.scene(free(blast, {"shape": {**BALL, "radius": 0.1}, "position": [1.5, -1.5, 0],
                                "fuel": 0.1}))
        self.assertAlmostEqual(self.amounts(20)["smoke"] / alone, 1, delta=0.1)


class Upres(GasTest):
    def test_the_final_is_the_draft_only_sharper(self):
        self.scene(free({**PLUME, "noise": 0.4}), size=[128, 128], duration=1.2)
        finer = ["--set", "volumes.0.upres=3"]
        for coarse, fine in zip(self.states(), self.states(*finer)):
            self.assertAlmostEqual(fine["volumes"][0]["smoke"] / coarse["volumes"][0]["smoke"], 1,
                                   delta=0.1)
        for frame in 5, 20, 35:
            draft, final = self.light(frame), self.light(frame, *finer)
            one, other = draft[..., 3] > 0.5, final[..., 3] > 0.5
            self.assertGreater((one & other).sum() / (one | other).sum(), 0.85)
        inside = (draft[..., 3] > 0.99) & (final[..., 3] > 0.99)
        rough = [abs(numpy.diff(image[..., 0], 2))[inside[:, 1:-1]].mean()
                 for image in (draft, final)]
        self.assertGreater(rough[1], 1.5 * rough[0])

    def test_detail_does_not_boil_at_rest_and_drifts_with_the_gas(self):
        self.scene(free(puff([-1, 0, 0]), detail=1, vorticity=0), duration=1.1)
        first = self.light(2)
        self.assertEqual(abs(self.light(11) - first).max(), 0)
        self.scene(free(puff([-1, 0, 0]), detail=1, vorticity=0, forces=wind(6, 0, 0)))
        moved = numpy.roll(self.light(2), 16, axis=1)  # a cell a tick, which blurs nothing
        self.assertLess(abs(self.light(7) - moved)[..., 3].max(), 0.03)

    def test_files_hold_what_is_drawn(self):
        source = {**PLUME, "color": "#30c060", "position": [1.5, -1, 0]}
        for fields in {"upres": 2}, {"detail": 1.5, "wisps": 0}:
            self.scene(free(source, position=[-1, 0, 0], fire=0, **fields))
            drawn = self.light(12)
            plain = self.light(12, "--set", f"volumes.0.{next(iter(fields))}=null")
            self.pfx("s.yaml", "-o", "g_#.vdb", "--frames", 12)
            self.scene({"file": "g_12.vdb", "position": [-1, 0, 0], "fire": 0})
            played = self.light(0)
            self.assertLess(abs(played - drawn)[..., 3].sum(), abs(plain - drawn)[..., 3].sum() / 2)
            self.assertLess(abs(played - drawn).sum(), 0.15 * drawn.sum())


class Laws(GasTest):
    def test_moving_obstacles_lose_no_gas(self):
        chance = random.Random(5)

        def way():
            return [chance.uniform(-1.5, 1.5) for _ in range(3)]

        for kind in [{"type": "sphere"}, {"type": "box"}, {"type": "cylinder"},
                     {"type": "model", "file": "builtin:cone"}] * 2:
            start = way()
            solid = {**kind, "size": [chance.uniform(0.05, 1) for _ in range(3)],
                     "position": {"keys": {0.1: start, chance.uniform(0.3, 0.9): [
                         -x for x in start]}},
                     "orientation": {"keys": {0: [0, 0, 0], 1: [x * 150 for x in way()]}}}
            self.scene(free(puff(heat=0.2), cooling=0, buoyancy=0), objects=[solid],
                       camera={"height": 20})
            first, last = self.amounts(1), self.amounts(29)
            with self.subTest(solid=solid):
                for amount in "smoke", "heat":
                    self.assertAlmostEqual(last[amount] / first[amount], 1, delta=0.03)

    def test_a_model_stops_gas_by_default(self):
        ceiling = {"type": "model", "file": "builtin:box", "size": [9, 0.02, 9], "visible": False}
        self.scene(free(PLUME, fire=0), objects=[ceiling], duration=1.5)
        self.assertEqual(self.light(44)[:28, :, 3].max(), 0)
        self.assertGreater(self.light(44, "--set", "volumes.0.obstacles=[]")[:28, :, 3].max(), 0.9)

    def test_a_fast_source_fills_all_that_it_sweeps(self):
        turn = {"keys": {0: 0, 0.1: 180}}
        arm = {"name": "arm", "visible": False, "type": "box", "size": [3, 0.1, 0.3],
               "orientation": turn}
        shot = {"name": "shot", "visible": False, "bursts": [{"count": 1}], "speed": 0, "size": 0.3,
                "shape": {"type": "point", "offset": [1.2, 0, 0]},
                "forces": [{"type": "orbit", "axis": [0, 0, 1], "strength": 2400}]}
        ring = 2 * math.pi ** 2 * 1.2 * 0.15 ** 2
        for source, scene, whole in [
                (slab([3, 0.1, 0.3], orientation=turn), {}, math.pi * 1.5 ** 2 * 0.3),
                ({"object": "arm", "smoke": 1}, {"objects": [arm]}, math.pi * 1.5 ** 2 * 0.3),
                (slab([2, 0.1, 0.3], {"keys": {0: [-1, 0, 0], 0.05: [1, 0, 0]}}, orientation=45),
                 {}, 2.1 * math.sqrt(2) * 0.3),
                ({"shape": {"type": "sphere", "radius": 0.15, "offset": [1.2, 0, 0]}, "smoke": 1,
                  "orientation": {"keys": {0: 0, 0.1: 360}}}, {}, ring),
                ({"emitter": "shot", "smoke": 1, "duration": 0.15}, {"emitters": [shot]}, ring)]:
            self.scene(free(source, resolution=60), **scene)
            with self.subTest(source=source):
                self.assertAlmostEqual(self.amounts(8)["smoke"] / whole, 1, delta=0.08)

    def test_noise_repeats_only_with_a_loop(self):
        source = {"shape": {**BALL, "radius": 1.5}, "smoke": 0.02, "noise": 2}
        for loop in False, True:
            self.scene(free(source, dissipation=60, resolution=15), duration=2, loop=loop)
            self.pfx("s.yaml", "-o", "n/", "--frames", "5-50x15")
            middles = [self.pixels(f"n/s_{frame:04}.png")[18:46, 18:46, 3].ravel()
                       for frame in range(5, 51, 15)]
            self.assertLess((numpy.corrcoef(middles) - numpy.eye(4)).max(), 0.6)

    def test_gas_wraps_round_a_tile_with_no_seam(self):
        for fields in {}, {"size": 4}:
            self.scene(free(puff(), forces=wind(4, 4, 0), density=3, **fields), tile="xy",
                       duration=1.1)
            self.assertAlmostEqual(self.amounts(30)["smoke"] / self.amounts(1)["smoke"], 1,
                                   delta=0.01)
            cover = self.light(30)[..., 3]
            self.assertGreater(cover[20:44, 20:44].sum(), 0.9 * cover.sum())
            corner = numpy.roll(self.light(15), 32, axis=(0, 1))
            for axis in 0, 1:
                steps = abs(numpy.diff(corner, axis=axis)).max(axis=(1 - axis, 2))
                self.assertLess(steps[31], 1.2 * max(steps[30], steps[32]) + 0.01)

    def test_copies_of_a_tiled_volume_have_the_same_light(self):
        def maps(x):
            self.scene(volume(puff(), size=1.2, resolution=12, position=[x, 0, 0]), tile="x")
            self.pfx("s.yaml", "-o", "m/", "--frames", 1, "--pass", "six_way")
            pixels = self.pixels("m/s_six_way_positive_0001.png")
            return pixels * (pixels[..., 3:] / 255)

        self.assertLessEqual(abs(numpy.roll(maps(2), 32, axis=1) - maps(0)).max(), 2)


class Smoothness(GasTest):
    def test_upres_does_not_jerk(self):
        torch = {"shape": {"type": "sphere", "radius": 0.3}, "position": [0, -1.2, 0], "heat": 1,
                 "smoke": 0.3}
        self.scene(free(torch, upres=2, resolution=48), fps=60, prewarm=0.6, size=[128, 128])
        self.pfx("s.yaml", "-o", "m/")
        alphas = [self.pixels(f"m/s_{i:04}.png")[..., 3].astype(float) for i in range(60)]
        steps = abs(numpy.diff(alphas, axis=0)).mean((1, 2))
        self.assertLess((steps[1:] / steps[:-1]).max(), 1.15)

    def test_a_bound_also_holds_a_source_that_is_on(self):
        self.scene(free(slab([3, 0.4, 0.4]), bound=0.5))
        columns = numpy.nonzero(self.light(5)[32, :, 3] > 0.1)[0]
        self.assertLessEqual(abs(columns - 31.5).max(), 0.5 * 16 + 2)


class Colour(GasTest):
    def hues(self, frame, *sources, **fields):
        self.scene(free(*sources, bounce=1, density=0.5, **fields), lights=[{"type": "ambient"}])
        light = self.light(frame)[..., :3]
        return light / numpy.maximum(light.sum(axis=2, keepdims=True), 1e-9)

    def test_swirling_makes_no_new_colour(self):
        jets = [{"shape": {"type": "sphere", "radius": 0.2}, "position": [side, 0, 0], "smoke": 9,
                 "velocity": [-3 * side, 1, 0], "color": color}
                for side, color in ((-1, "#e03030"), (1, "#3030e0"))]
        self.scene(free(*jets, upres=2), duration=1.2)
        self.pfx("s.yaml", "-o", "m/", "--frames", 30, "--pass", "color,albedo")
        seen = self.pixels("m/s_albedo_0030.png")[self.pixels("m/s_0030.png")[..., 3] > 128]
        self.assertGreater(len(seen), 100)
        numpy.testing.assert_allclose(seen[:, 1], 0x30, atol=2)

    def test_each_source_has_its_own_and_they_mix_by_amount(self):
        for upres in 1, 2:
            seen = self.hues(
                3, slab([1, 1, 1], [-1.3, 0, 0], color="red"), slab([1, 1, 1], [1.3, 0, 0]),
                slab([1, 1, 1], smoke=0.25, color="red", duration=0.02),
                slab([1, 1, 1], color="blue", start=0.05), color="lime", upres=upres)[32]
            for x, color in (11, [1, 0, 0]), (52, [0, 1, 0]), (32, [0.25, 0, 0.75]):
                self.assertLess(abs(seen[x] - color).max(), 0.04)

    def test_it_changes_with_age(self):
        ages = {"keys": {0: "red", 0.3: "blue", 0.6: "#0000ff00"}, "interpolation": "step"}
        seen = self.hues(14, slab([1, 1, 1], [-1, 0, 0], duration=0.02),
                         slab([1, 1, 1], [1, 0, 0], start=0.3), color_over_age=ages)[32]
        self.assertLess(abs(seen[16] - [0, 0, 1]).max(), 0.04)
        self.assertLess(abs(seen[48] - [1, 0, 0]).max(), 0.04)
        self.assertEqual(self.light(20)[32, 16, 3], 0)


class Shaping(GasTest):
    def test_no_gas_passes_its_bound(self):
        self.scene(free(puff(fuel=2, duration=0.2, velocity=[9, 0, 0]), upres=2,
                        bound={"radius": 1, "position": [0.5, 0, 0]}))
        y, x = numpy.indices((64, 64)) + 0.5
        distance = numpy.hypot(x - 40, y - 32) / 16
        for frame in 6, 20:
            light = self.light(frame)
            self.assertEqual(light[distance > 1.1].max(), 0)
            self.assertGreater(light[distance > 0.6][..., 3].max(), 0.5)

    def test_disturbance_breaks_up_cold_dust_that_moves(self):
        def lopsided(speed, disturbance):
            self.scene(free(puff([0, -1, 0], velocity=[0, speed, 0], duration=0.2), vorticity=0,
                            disturbance=disturbance))
            cover = self.light(25)[..., 3]
            return abs(cover - cover[:, ::-1]).sum() / cover.sum()

        self.assertLess(lopsided(0, 2), 0.001)
        self.assertLess(lopsided(4, 0), 0.04)
        self.assertGreater(lopsided(4, 2), 0.1)

    def test_shredding_acts_on_flames_alone(self):
        def changes(heat):
            self.scene(free({"shape": BALL, "smoke": 1, "heat": heat, "velocity": [0, 2, 0]}))
            return self.states("--frames", 15) != self.states(
                "--frames", 15, "--set", "volumes.0.shredding=1")

        self.assertEqual([changes(0), changes(1)], [False, True])


class SharedSolves(GasTest):
    def test_takes_that_differ_in_their_look_share_every_solve(self):
        variants = {color: {"volumes.0.color": color} for color in ["red", "lime", "blue"]}
        self.scene(free(puff(), dissipation=9), duration="auto")
        self.pfx("s.yaml", "-o", "o/", "--cache", "one")
        self.write("s.yaml", json.dumps({**json.loads((self.dir / "s.yaml").read_text()),
                                         "variants": variants}))
        self.pfx("s.yaml", "-o", "p/", "--cache", "all")
        solved = [sorted(file.name for file in (self.dir / name).glob("*.gas"))
                  for name in ("one", "all")]
        self.assertEqual(*solved)
        # The drafts that find the duration are there too.
        self.assertGreater(len(solved[0]), 1.5 * len(self.files("o")))
