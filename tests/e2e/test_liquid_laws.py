"""What liquids and piles must do, from closed forms and published measurements."""

import json

import numpy
import yaml

from support import ROOT, ProgramTest

G = [0, -9.81, 0]
WALKER = str(ROOT / "assets" / "walker.glb")


def named(scene):
    return {**scene, "emitters": [{"name": f"e{n}", **emitter}
                                  for n, emitter in enumerate(scene["emitters"])]}


def tank(width, depth, height=4, parent=None):
    """A floor at 0 and four walls, whose inner faces are that far apart."""
    carried = {"parent": parent} if parent else {}
    boxes = [([0, -0.05, 0], [width + 0.2, 0.1, depth + 0.2])]
    for side in -1, 1:
        boxes += [([side * (width + 0.1) / 2, height / 2, 0], [0.1, height, depth + 0.2]),
                  ([0, height / 2, side * (depth + 0.1) / 2], [width + 0.2, height, 0.1])]
    return [{"type": "box", "position": place, "size": size, "visible": False, **carried}
            for place, size in boxes]


class CrowdTest(ProgramTest):
    def states(self, frames, *options, **scene):
        """For each frame, each emitter's particles as arrays by name."""
        scene = {"fps": 30, "duration": (max(frames) + 1) / scene.get("fps", 30), **scene}
        self.write("s.yaml", yaml.safe_dump(named(scene)))
        lines = self.pfx("inspect", "s.yaml", "--frames", ",".join(map(str, frames)),
                         "--particles", *options).stdout.splitlines()
        return [[{name: numpy.array([one[name] for one in emitter["particles"]])
                  for name in ("position", "velocity", "size", "rotation")}
                 for emitter in json.loads(line)["emitters"]] for line in lines]

    def places(self, frames, **scene):
        return [emitters[0]["position"] for emitters in self.states(frames, **scene)]


class Volume(CrowdTest):
    def test_a_column_settles_to_the_height_of_its_volume(self):
        for size, count, width, depth in (0.025, 3000, 0.25, 0.25), (0.02, 4000, 0.6, 0.3):
            (places,) = self.places([75], objects=tank(width, depth), emitters=[{
                "position": [0, 0.7, 0], "shape": {"type": "box", "size": [0.2, 1.2, 0.2]},
                "bursts": [{"count": count}], "life": 9, "speed": 0, "size": size, "gravity": G,
                "liquid": True}])
            self.assertAlmostEqual(
                2 * places[:, 1].mean() / (count * size ** 3 / (width * depth)), 1, delta=0.05)

    def test_a_deep_one_does_so_in_two_dimensions(self):
        (places,) = self.places([90], dimensions=2, objects=[
            {"type": "box", "position": [x, y], "size": size, "visible": False}
            for x, y, size in [(0, -5, [80, 10]), (-35, 400, [10, 800]), (35, 400, [10, 800])]],
            emitters=[{"position": [0, 200], "shape": {"type": "box", "size": [56, 380]},
                       "bursts": [{"count": 4500}], "life": 9, "speed": 0, "size": 2,
                       "gravity": [0, -600], "liquid": True}])
        self.assertAlmostEqual(2 * places[:, 1].mean() / (4500 * 4 / 60), 1, delta=0.05)

    def test_a_pool_is_there_at_rest_from_the_start_and_stays_flat(self):
        first, later = self.states([0, 30], objects=tank(0.8, 0.4), emitters=[{
            "position": [0, 0.1, 0], "shape": {"type": "box", "size": [0.8, 0.2, 0.4]},
            "size": 0.025, "gravity": G, "liquid": {"pool": True}}])
        for (pool,) in first, later:
            self.assertEqual(len(pool["position"]), 32 * 8 * 16)
            self.assertAlmostEqual(2 * pool["position"][:, 1].mean() / 0.2, 1, delta=0.05)
            self.assertLess(pool["position"][:, 1].max(), 0.2 + 0.025)
            # A wave on it would travel at 1.4 units a second.
            self.assertLess(numpy.linalg.norm(pool["velocity"], axis=1).mean(), 0.03)

    def test_all_born_at_one_point_they_fill_their_volume_and_do_not_burst(self):
        first, later = self.places([0, 15], emitters=[{
            "bursts": [{"count": 4000}], "life": 9, "speed": 0, "size": 0.02, "liquid": True}])
        radius = (4000 * 0.02 ** 3 * 3 / 4 / numpy.pi) ** (1 / 3)
        for places in first, later:
            distances = numpy.linalg.norm(places - places.mean(axis=0), axis=1)
            self.assertAlmostEqual(distances.mean() / (0.75 * radius), 1, delta=0.05)
            self.assertLess(distances.max(), 1.5 * radius)


class Flow(CrowdTest):
    def test_a_dam_break_s_front_follows_martin_and_moyce(self):
        # Phil. Trans. R. Soc. A 244 (1952), for a column twice as high as its width a. The time is
        # t sqrt(2 g / a), and the front is measured from the back wall, over a.
        measured = {1.19: 1.44, 1.63: 1.89, 1.98: 2.33, 2.32: 2.78, 2.65: 3.22, 2.97: 3.67}
        a, size, fps = 0.3, 0.0125, 240
        frames = [round(time / (2 * 9.81 / a) ** 0.5 * fps) for time in measured]
        gate = {"type": "box", "size": [0.1, 2, 1], "visible": False, "position": {
            "keys": {-1: [a - 0.95, 1, 0], 0: [a - 0.95, 9, 0]}, "interpolation": "step"}}
        found = self.places(frames, fps=fps, objects=[*tank(2, 0.15), gate], emitters=[{
            "position": [a / 2 - 1, a, 0], "shape": {"type": "box", "size": [a, 2 * a, 0.15]},
            "size": size, "gravity": G, "liquid": {"pool": True}}])
        for places, front in zip(found, measured.values()):
            self.assertAlmostEqual((numpy.percentile(places[:, 0], 99.8) + 1) / a / front, 1,
                                   delta=0.15)

    def test_a_free_blob_becomes_round(self):
        first, last = self.places([0, 90], emitters=[{
            "shape": {"type": "box", "size": [0.4, 0.16, 0.16]}, "bursts": [{"count": 1280}],
            "life": 9, "speed": 0, "size": 0.02, "liquid": True}])

        def longest_over_shortest(places):
            axes = numpy.sqrt(numpy.linalg.eigvalsh(numpy.cov(places.T)))
            return axes.max() / axes.min()

        self.assertGreater(longest_over_shortest(first), 2)
        self.assertLess(longest_over_shortest(last), 1.15)
        self.assertLess(numpy.linalg.norm(last.mean(axis=0) - first.mean(axis=0)), 0.02)

    def test_nothing_leaks_from_a_shaken_and_tilted_cup(self):
        swing = {"keys": {0: [0, 0, 0], 0.3: [1, 0.3, 0], 0.5: [-0.5, 0, 0.6], 0.8: [0, 0, 0]},
                 "interpolation": "ease_in_out"}
        cup = {"name": "cup", "type": "plane", "size": 0.4, "position": swing, "visible": False,
               "orientation": {"keys": {0: [0, 0, 0], 0.4: [20, 200, 30], 0.8: [0, 360, 0]}}}
        # Thin walls, and a lid, since it is shaken hard enough to spill.
        sides = [{"type": "plane", "size": 0.4, "parent": "cup", "position": place,
                  "orientation": turn, "visible": False}
                 for place, turn in [([0, 0.4, 0], 0), ([0.2, 0.2, 0], 90), ([-0.2, 0.2, 0], 90),
                                     ([0, 0.2, 0.2], [90, 0, 0]), ([0, 0.2, -0.2], [90, 0, 0])]]
        model = {**cup, "type": "model", "file": "builtin:box"}
        for objects, middle in ([cup, *sides], 0.2), ([model], 0):
            (places,) = self.places([30], objects=objects, emitters=[{
                "position": [0, middle - 0.1, 0], "size": 0.025, "gravity": G,
                "shape": {"type": "box", "size": [0.4, 0.2, 0.4]}, "liquid": {"pool": True}}])
            self.assertEqual(len(places), 16 * 8 * 16)
            self.assertLess(abs(places - [0, middle, 0]).max(), 0.2)

    def test_at_any_speed_it_stays_above_a_thin_floor_and_gains_no_energy(self):
        for speed in 30, 3000:
            ((state,),) = self.states([3], objects=[{"type": "plane", "size": 1e5}], emitters=[{
                "position": [0, 0.5, 0], "shape": {"type": "sphere", "radius": 0.15},
                "bursts": [{"count": 900}], "direction": [0, -1, 0], "speed": speed,
                "liquid": True}])
            self.assertEqual(len(state["position"]), 900)
            self.assertGreater(state["position"][:, 1].min(), 0)
            self.assertLess((state["velocity"] ** 2).sum(axis=1).mean(), speed ** 2)

    def test_slime_hangs_under_a_ceiling_where_water_falls(self):
        def hanging(liquid):
            (places,) = self.places([30], objects=[{"type": "plane", "size": 4}], emitters=[{
                "position": [0, -0.04, 0], "shape": {"type": "box", "size": [0.3, 0.04, 0.3]},
                "bursts": [{"count": 450}], "direction": [0, 1, 0], "life": 9, "size": 0.02,
                "gravity": G, "liquid": liquid}])
            return (places[:, 1] > -0.1).mean()

        self.assertGreater(hanging("slime"), 0.8)
        self.assertLess(hanging({"stickiness": 0}), 0.01)

    def test_one_liquid_pushes_another_and_momentum_is_kept(self):
        ball = {"shape": {"type": "sphere", "radius": 0.12}, "bursts": [{"count": 900}],
                "size": 0.02, "direction": [1, 0, 0], "life": 9}
        ((thrown, struck),) = self.states([15], emitters=[
            {**ball, "position": [-0.4, 0, 0], "speed": 1, "liquid": "blood"},
            {**ball, "speed": 0, "liquid": "slime"}])
        self.assertAlmostEqual(struck["velocity"][:, 0].mean(), 0.5, delta=0.1)
        self.assertAlmostEqual(thrown["velocity"][:, 0].mean() + struck["velocity"][:, 0].mean(), 1,
                               delta=0.05)

    def test_spray_comes_from_a_splash_and_not_from_a_fall(self):
        falling, landed = self.states([6, 12], objects=[{"type": "plane", "size": 9}], emitters=[
            {"position": [0, 1.2, 0], "shape": {"type": "sphere", "radius": 0.15},
             "bursts": [{"count": 1700}], "direction": [0, -1, 0], "speed": 4, "size": 0.02,
             "liquid": True, "sub_emitters": [{"emitter": "mist", "event": "spray"}]},
            {"name": "mist", "speed": 0}])
        self.assertEqual(len(falling[1]["position"]), 0)
        self.assertGreater(len(landed[1]["position"]), 100)
        self.assertLess(landed[1]["position"][:, 1].max(), 0.4)


class Piles(CrowdTest):
    def test_balls_come_to_rest_on_each_other_and_stop_spinning(self):
        for dimensions in 2, 3:
            (before,), (after,) = self.states(
                [120, 135], dimensions=dimensions, objects=[{"type": "plane", "size": 20}],
                emitters=[{"position": [0, 1.5, 0], "shape": {"type": "sphere", "radius": 0.2},
                           "rate": 70, "duration": 1, "life": 9, "speed": 0.1, "gravity": G,
                           "size": [0.1, 0.25], "spin": 300,
                           "collision": {"each_other": True, "bounce": 0.2}}])
            places, radii = after["position"], after["size"] / 2
            self.assertTrue((places == before["position"]).all())
            self.assertLess(abs(after["rotation"] - before["rotation"]).max(), 0.01)
            self.assertGreater((places[:, 1] / radii).min(), 0.97)
            self.assertGreater((places[:, 1] > 2 * radii).sum(), 10)
            gaps = numpy.linalg.norm(places - places[:, None], axis=2) / (radii + radii[:, None])
            self.assertGreater((gaps + numpy.eye(len(radii))).min(), 0.95)

    def test_two_balls_exchange_momentum_by_their_masses(self):
        ball = {"bursts": [{"count": 1}], "direction": [1, 0, 0], "life": 9,
                "collision": {"each_other": True, "bounce": 0.5}}
        ((small, large),) = self.states([30], emitters=[
            {**ball, "position": [-1, 0, 0], "speed": 2, "size": 0.2},
            {**ball, "speed": 0, "size": 0.4}])
        # For masses of 1 and 8: v = 2 (1 - 8 e) / 9 and 2 (1 + e) / 9.
        self.assertAlmostEqual(small["velocity"][0, 0], -2 / 3, delta=0.01)
        self.assertAlmostEqual(large["velocity"][0, 0], 1 / 3, delta=0.01)

    def test_friction_ends_the_spin_of_a_lone_particle_at_rest(self):
        def turned(friction):
            early, late = self.states([90, 110], objects=[{"type": "plane", "size": 9}], emitters=[
                {"position": [0, 1, 0], "bursts": [{"count": 1}], "life": 9, "speed": 0,
                 "gravity": G, "spin": 300, "collision": {"bounce": 0.3, "friction": friction}}])
            return late[0]["rotation"][0] - early[0]["rotation"][0]

        self.assertAlmostEqual(turned(0.7), 0, delta=0.01)
        self.assertAlmostEqual(turned(0), 200, delta=0.01)


class Models(CrowdTest):
    RAIN = {"position": [0, 2, 0], "shape": {"type": "box", "size": [0.7, 0, 0.7]},
            "bursts": [{"count": 200}], "life": 9, "direction": [0, -1, 0], "gravity": G}

    def test_a_model_of_a_box_acts_as_the_box_does(self):
        moving = {"size": [3, 0.4, 3], "orientation": [0, 25, 12],
                  "position": {"keys": {0: [0, 0, 0], 1: [0.2, 0.5, 0]}}}
        for collision in {"bounce": 0.4, "friction": 0.1}, {"radius": 0.05, "bounce": 0}:
            box, model = (self.places([27], objects=[{**moving, **kind}],
                                      emitters=[{**self.RAIN, "collision": collision}])[0]
                          for kind in ({"type": "box"}, {"type": "model", "file": "builtin:box"}))
            self.assertGreater(box[:, 1].min(), 0.3)
            self.assertLess(abs(box - model).max(), 0.002)

    def test_what_sticks_to_an_animated_model_moves_with_its_limbs(self):
        def travel(animation):
            early, late = self.places([10, 20], objects=[
                {"type": "model", "file": WALKER, "animation": animation}], emitters=[
                {"position": [0, 0.9, 1], "shape": {"type": "box", "size": [1, 1.8, 0]},
                 "bursts": [{"count": 600}], "life": 9, "direction": [0, 0, -1], "speed": 20,
                 "collision": {"response": "stick"}}])
            stuck = late[:, 2] > -2
            self.assertGreater(stuck.sum(), 40)
            return numpy.linalg.norm(late - early, axis=1)[stuck].max()

        self.assertEqual(travel("none"), 0)
        self.assertTrue(0.1 < travel(0) < 1.5)
