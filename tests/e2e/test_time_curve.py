"""Frames that are spread unevenly over the duration."""

import json
import re

import numpy
from PIL import Image

from studio import PLACES, StudioTest, sprite

TIMES = [0, 0.1, 0.2, 0.6, 1]
MILLISECONDS = [100, 100, 400, 400]


class TimeCurve(StudioTest):
    def setUp(self):
        super().setUp()
        mover = sprite("e", [-1, 0, 0], speed=2, direction=0, texture="builtin:soft")
        self.scene(fps=4, time_curve={"0": 0, "0.5": 0.2, "1": 1}, emitters=[mover])

    def meta(self, name):
        return json.loads((self.dir / name).read_text())

    def test_each_frame_shows_its_time(self):
        columns = self.film().sum(1)
        numpy.testing.assert_allclose(columns @ PLACES / columns.sum(1),
                                      [2 * time - 1 for time in TIMES[:-1]], atol=0.01)

    def test_the_shutter_is_open_for_its_share_of_the_gap_on_each_side(self):
        column = self.light("--set", "motion_blur.shutter=360", frame=2).sum(0)
        self.assertAlmostEqual(column @ PLACES / column.sum(), 2 * (0.2 + (0.4 - 0.1) / 8) - 1,
                               delta=0.01)

    def test_motion_vectors_reach_the_next_frame_of_the_sheet(self):
        for frames, steps in ("0-3", numpy.diff(TIMES)), ("0-3x2", [0.2, 0.8]):
            self.pfx("sheet", "s.yaml", "-o", "f.png", "--pass", "motion", "--frames", frames,
                     "--grid", "4x1")
            scale = self.meta("f_motion.json")["meta"]["motion_scale"]
            cells = self.pixels("f_motion.png")[32, :, 0].reshape(4, 64).max(1)[:len(steps)]
            numpy.testing.assert_allclose((cells / 255 * 2 - 1) * scale * 4,
                                          2 * numpy.array(steps), atol=0.01)

    def test_the_metadata_has_the_durations(self):
        self.pfx("sheet", "s.yaml", "-o", "f.png", "--meta", "json,aseprite,godot,css")
        for name in "f.json", "f.aseprite.json":
            meta = self.meta(name)
            self.assertEqual([frame["duration"] for frame in meta["frames"].values()], MILLISECONDS)
            self.assertEqual(meta["meta"]["animations"]["s"]["durations"], MILLISECONDS)
        lengths = re.findall(r'"duration": ([\d.]+)', (self.dir / "f.tres").read_text())
        self.assertEqual([float(length) * 250 for length in lengths], MILLISECONDS)
        starts = re.findall(r"^  ([\d.]+)%", (self.dir / "f.css").read_text(), re.M)
        self.assertEqual([float(start) / 100 for start in starts], TIMES[:-1])

    def test_animations_keep_the_pace_and_assemble_alike(self):
        self.pfx("s.yaml", "-o", "frames/", "--target-space", "srgb")
        for extension in "apng", "gif", "webp":
            self.pfx("s.yaml", "-o", f"direct.{extension}")
            self.pfx("assemble", "frames", "-o", f"later.{extension}")
            files = self.files()
            self.assertEqual(files[f"direct.{extension}"], files[f"later.{extension}"])
            with Image.open(self.dir / f"direct.{extension}") as image:
                for frame, expected in enumerate(MILLISECONDS):
                    image.seek(frame)
                    image.load()
                    self.assertAlmostEqual(image.info["duration"], expected, delta=0.01)

    def test_a_format_with_one_rate_says_so(self):
        for command in ("s.yaml", "-o", "f.mp4"), ("sheet", "s.yaml", "-o", "f.png", "--meta",
                                                   "sparrow"):
            self.assertIn("'time_curve'", self.pfx(*command).stderr)

    def test_a_curve_that_halts_or_breaks_a_loop_is_refused(self):
        for changes, words in [(["time_curve=[0, 1, 1]"], "must keep rising"),
                               (["time_curve=[0, 0.5]", "loop=true"], "must run from 0 to 1")]:
            options = [word for change in changes for word in ("--set", change)]
            self.assertIn(words, self.pfx("s.yaml", "-o", "out/", *options, code=2).stderr)
