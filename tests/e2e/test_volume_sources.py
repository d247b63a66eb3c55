"""What feeds and moves a gas, and what a scene may get wrong about it."""

import math

import numpy

from gas import BALL, PLUME, GasTest, slab, volume

BALL_VOLUME = 4 / 3 * math.pi * 0.4 ** 3


class Sources(GasTest):
    def test_each_kind_of_source_fills_its_own_volume(self):
        box = {"name": "box", "type": "box", "size": [1, 2, 0.5], "orientation": [20, 30, 0]}
        ball = {"name": "ball", "type": "model", "file": "builtin:sphere", "size": 2}
        tube = math.pi * 0.2 ** 2
        for source, expected in [
                ({"shape": BALL}, BALL_VOLUME),
                ({"shape": {**BALL, "scale": [3, 1, 2]}, "orientation": 30}, 6 * BALL_VOLUME),
                ({"shape": {"type": "circle", "radius": 1}, "radius": 0.2}, math.pi * 0.4),
                ({"shape": "point", "radius": 0.4}, BALL_VOLUME),
                ({"shape": {"type": "ring", "radius": 1}, "radius": 0.2}, 2 * math.pi * tube),
                ({"object": "box"}, 1),
                ({"object": "ball", "radius": 0.3}, 4 / 3 * math.pi * (1.3 ** 3 - 0.7 ** 3))]:
            with self.subTest(source=source):
                self.scene(volume({**source, "smoke": 1, "fuel": 3}, obstacles=[]),
                           objects=[box, ball])
                found = self.amounts(0)
                self.assertAlmostEqual(found["smoke"] / expected, 1, delta=0.07)
                self.assertAlmostEqual(found["fuel"] / found["smoke"], 3, delta=0.001)

    def test_a_source_keeps_its_times_and_keyframes(self):
        rising = {"keys": {"0.2": 0.5, "0.6": 1.5}}
        self.scene(volume(slab(1, smoke=rising, start=0.2, duration=0.2), dissipation=1))
        smoke = [state["volumes"][0]["smoke"] for state in self.states()]
        self.assertEqual(smoke[5], 0)
        numpy.testing.assert_allclose([smoke[6], smoke[12], smoke[27]], [0.5, 1, math.exp(-0.5)],
                                      rtol=0.002)

    def test_a_fast_particle_or_shape_leaves_a_tube_with_no_gap(self):
        shot = {"name": "shot", "position": [-1.5, 0, 0], "bursts": [{"count": 1}], "life": 0.11,
                "velocity": [30, 0, 0], "size": 0.5, "visible": False}
        path = {"keys": {"0": [-1.5, 0, 0], "0.1": [1.5, 0, 0]}}
        for source in {"emitter": "shot"}, {"shape": {**BALL, "radius": 0.25}, "position": path}:
            self.scene(volume({**source, "smoke": 1}), emitters=[shot])
            self.assertAlmostEqual(self.amounts(9)["smoke"], math.pi / 16 * (3 + 1 / 3), delta=0.03)

    def test_noise_makes_a_source_patchy_about_the_same_mean(self):
        self.scene(volume(slab([3, 3, 0.2], noise=0.3), density=4))
        self.assertAlmostEqual(self.amounts(0)["smoke"], 1.8, delta=0.1)
        self.assertGreater(self.light()[16:48, 16:48, 3].std(), 0.04)

    def test_a_placed_and_scaled_volume_is_the_same_gas_later_and_larger(self):
        self.scene(volume({**PLUME, "duration": 0.1}, turbulence=0, resolution=20))
        own = self.amounts(9)
        (self.dir / "s.yaml").rename(self.dir / "puff.yaml")
        self.scene(effects=[{"name": "fx", "file": "puff.yaml", "scale": 2, "start": 0.2}])
        placed = self.amounts(15)
        self.assertEqual(placed["name"], "fx/gas")
        self.assertAlmostEqual(placed["smoke"] / own["smoke"], 8, delta=0.01)


class Motion(GasTest):
    def centre(self, frame, *options):
        cover = -numpy.log(1 - self.light(frame, *options)[..., 3].clip(0, 0.99))
        places = (numpy.arange(64) - 31.5) / 16
        return cover.sum(0) @ places / cover.sum(), -cover.sum(1) @ places / cover.sum()

    def test_two_resolutions_agree_on_a_plumes_height(self):
        self.scene(volume({**PLUME, "duration": 0.2}, size=[3, 4, 3], density=0.5), duration=2)
        low, high = (numpy.mean([
            self.centre(57, "--seed", seed, "--set", f"volumes.gas.resolution={n}")[1] + 1.2
            for seed in range(3)]) for n in (36, 72))
        self.assertGreater(low, 0.8)
        self.assertAlmostEqual(low / high, 1, delta=0.1)

    def test_heat_rises_in_the_world_however_the_box_is_turned(self):
        self.scene(volume({"shape": BALL, "smoke": 1, "heat": 1, "duration": 0}, orientation=90,
                          turbulence=0, density=1))
        x, y = self.centre(25)
        self.assertGreater(y, 0.3)
        self.assertAlmostEqual(x, 0, delta=0.02)

    def test_the_scenes_vortex_turns_it_and_its_turbulence_stirs_it(self):
        blob = volume({"shape": BALL, "position": [1, 0, 0], "smoke": 1, "duration": 0}, density=1)
        self.scene(blob, forces=[{"type": "vortex", "axis": [0, 0, 1], "strength": 2}])
        self.assertAlmostEqual(self.centre(15)[1], 2 * 0.5 ** 2 / 2, delta=0.05)
        self.scene(blob, forces=[{"type": "turbulence", "strength": 5}])
        self.assertGreater(numpy.abs(self.light(15) - self.light(0)).max(), 0.2)

    def test_a_lid_holds_the_plume_down_unless_it_is_no_obstacle(self):
        lid = {"type": "plane", "size": 9, "visible": False}
        self.scene(volume(PLUME, resolution=24), objects=[lid], duration=2)
        self.assertEqual(self.light(50)[:27, :, 3].max(), 0)
        free = self.light(50, "--set", "volumes.gas.obstacles=[]")
        self.assertGreater(free[:27, :, 3].max(), 0.9)

    def test_gas_carries_particles_in_its_box_and_not_outside(self):
        def rider(name, y):
            return {"name": name, "position": [-1, y, 0], "bursts": [{"count": 1}], "life": 9,
                    "speed": 0, "forces": [{"type": "gas", "drag": 4}]}
        self.scene(volume(slab(1), resolution=8, forces=[{"type": "wind", "strength": 2}]),
                   emitters=[rider("in", 0), rider("out", 3)])
        inside, outside = self.states("--frames", 15, "--particles")[0]["emitters"]
        speed = inside["particles"][0]["velocity"][0]
        self.assertAlmostEqual(speed, 2 * (1 - math.exp(-2)), delta=0.01)
        self.assertEqual(outside["particles"][0]["velocity"], [0, 0, 0])


class Time(GasTest):
    def test_duration_auto_ends_when_the_smoke_has_gone_from_sight(self):
        self.scene(volume(slab(1, duration=0.5), density=2, dissipation=4), duration="auto")
        self.assertAlmostEqual(len(self.states()) / 30, 0.5 + math.log(2 * 255) / 4, delta=0.07)
        lingering = self.pfx("check", "s.yaml", "--set", "volumes.gas.dissipation=0").stderr
        self.assertIn("raise its 'dissipation'", lingering)

    def test_prewarm_skips_time_or_warms_the_gas_up(self):
        self.scene(volume(PLUME, resolution=16, warm_up=0.5, turbulence=0))
        later = self.amounts(15)
        self.assertEqual(self.amounts(0, "--set", "prewarm=0.5"), later)
        # Here the source is on all through the first step, and not only at its end.
        warm = self.amounts(0, "--set", "prewarm=auto")
        for amount in "smoke", "heat", "fuel":
            self.assertAlmostEqual(warm[amount] / later[amount], 1, delta=0.01)

    def test_a_sheet_says_when_gas_is_cut_off(self):
        self.scene(volume(slab(1, duration=0), resolution=8), duration=0.2)
        self.assertIn("is cut off", self.pfx("sheet", "s.yaml", "-o", "s.png").stderr)
        gone = self.pfx("sheet", "s.yaml", "-o", "s.png", "--set", "volumes.gas.dissipation=100")
        self.assertNotIn("is cut off", gone.stderr)


class Mistakes(GasTest):
    def test_each_mistake_gets_a_located_message(self):
        sparks = {"name": "sparks", "rate": 1}
        for gas, fields, code, message in [
                (volume({"emitter": "spark", "smoke": 1}), {"emitters": [sparks]}, 2, "'sparks'?"),
                (volume({"object": "log", "smoke": 1}), {}, 2, "no object 'log'"),
                (volume({"smoke": 1}), {}, 2, "exactly one of"),
                (volume({"shape": BALL}), {}, 0, "gives nothing"),
                (volume(), {}, 0, "stays empty"),
                (volume(slab(1, [9, 0, 0])), {}, 0, "no gas is in view"),
                (volume(PLUME, size=[2, 2]), {}, 2, "needs a depth"),
                (volume(PLUME, obstacles=["wall"]), {}, 2, "no object 'wall'"),
                (volume(PLUME, parent="hand"), {}, 2, "'hand'"),
                (volume(PLUME, forces=[{"type": "orbit"}]), {}, 2, "not 'orbit'"),
                (volume(PLUME), {"duration": "auto"}, 2, "a source with no 'duration'"),
                (volume(PLUME, resolution=1000), {}, 2, "x1000) asks for 1e+09 cells"),
                (volume(file="none_##.vdb"), {}, 2, "no file has this name"),
                (volume(PLUME), {"forces": [{"type": "gas", "volume": "gaz"}]}, 2, "'gas'?"),
                (volume({"emitter": "sparks", "smoke": 1}),
                 {"emitters": [sparks], "forces": [{"type": "gas"}]}, 2, "cannot carry it too")]:
            with self.subTest(message=message):
                said = self.pfx("check", self.scene(gas, **fields), code=code).stderr
                self.assertRegex(said, r"^s.yaml:1:\d+: ")
                self.assertIn(message, said)

    def test_the_limit_on_cells_holds_to_the_cell(self):
        self.scene(volume(PLUME, resolution=10))
        self.amounts(0, "--limit", "cells=1000")
        self.pfx("inspect", "s.yaml", "--limit", "cells=999", code=2)
