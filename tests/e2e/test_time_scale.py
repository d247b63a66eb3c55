"""`time_scale` only changes the clock. PFX_SCENES picks the random scenes."""

import numpy
import yaml
from random_scene import write_scenes
from support import ProgramTest
from test_properties import SEEDS

FALLING = {"fps": 10, "duration": 2, "emitters": [
    {"bursts": [{"time": 0.3, "count": 1}], "life": 1.5, "velocity": [2, 0, 0],
     "gravity": [0, -4, 0], "position": {"keys": {0: [0, 0, 0], 1: [0, 0, 10]}}}]}


class TimeScale(ProgramTest):
    def places(self, scene):
        self.write("a.yaml", yaml.safe_dump(scene))
        lines = self.pfx("inspect", "a.yaml", "--particles").stdout.splitlines()
        return [[particle["position"]
                 for particle in yaml.safe_load(line)["emitters"][0]["particles"]]
                for line in lines]

    def assert_falls(self, places, clock):
        for frame, found in enumerate(places):
            age = clock(frame / 10) - 0.3
            expected = [[2 * age, -2 * age * age, 3]] if -1e-9 <= age < 1.5 - 1e-9 else []
            numpy.testing.assert_allclose(found, expected, atol=1e-4, err_msg=f"frame {frame}")

    def test_a_scene_is_over_sooner_or_later(self):
        for scale, frames in (2.5, 8), (0.4, 50):
            places = self.places({**FALLING, "time_scale": scale})
            self.assertEqual(len(places), frames)
            self.assert_falls(places, lambda time: time * scale)

    def test_a_placed_effect_starts_on_the_outer_clock_and_the_scales_multiply(self):
        self.write("_part.yaml", yaml.safe_dump({**FALLING, "time_scale": 3}))
        places = self.places({"fps": 10, "duration": 1, "time_scale": 0.5, "camera": {"fit": True},
                              "effects": [{"file": "_part.yaml", "start": 0.2, "time_scale": 0.8}]})
        self.assertEqual(len(places), 20)
        self.pfx("check", "a.yaml", "--strict")
        self.assert_falls(places, lambda time: (time * 0.5 - 0.2) * 0.8 * 3)

    def test_a_loop_still_closes_when_its_frames_are_not_whole(self):
        self.write("a.yaml", """
            {loop: true, fps: 10, duration: 1, time_scale: 0.7, marks: [{name: half, time: 0.5}],
             emitters: [{rate: 10, position: {keys: {0: [0, 0], 0.5: [1, 0], 1: [0, 0]}}}]}""")
        self.pfx("check", "a.yaml", "--strict")
        self.assertEqual(len(self.pfx("inspect", "a.yaml").stdout.splitlines()), 14)
        self.assertIn("time_scale: 0.7", self.pfx("check", "a.yaml", "--print").stdout)

    def test_scales_that_multiply_past_the_limit_are_refused(self):
        self.write("_part.yaml", "time_scale: 100\nemitters: [{rate: 1}]")
        self.write("a.yaml", "effects: [{file: _part.yaml, time_scale: 100}]")
        self.assertRegex(self.pfx("check", "a.yaml", code=2).stderr, "_part.yaml:1:1.* is 10000;")

    def test_twice_as_fast_at_twice_the_fps_is_the_same_film(self):
        for name, scale in ("plain", 1), ("fast", 2):
            write_scenes(self.dir / name, SEEDS,
                         change=lambda scene: scene.update(time_scale=scale, fps=12 * scale))
            self.pfx("render", name, "-o", f"{name}_frames/", "--alpha", "premultiplied")
        names = list(self.files("plain_frames"))
        self.assertEqual(names, list(self.files("fast_frames")))
        errors = {name: abs(self.pixels(f"plain_frames/{name}")
                            - self.pixels(f"fast_frames/{name}")).mean()
                  for name in names}
        self.assertEqual({name: error for name, error in errors.items() if error > 0.05}, {})
