"""What must hold for any valid scene, tried on random ones.

PFX_SCENES=FIRST-LAST tries those seeds instead of the usual few.
"""

import os
import subprocess

import numpy

from random_scene import DURATION, write_scenes
from support import ProgramTest

FIRST, LAST = map(int, os.environ.get("PFX_SCENES", "0-11").split("-"))
SEEDS = range(FIRST, LAST + 1)
FRAMES = 6


def frame(seed, number):
    return f"s{seed}_{number:04}.png"


def with_shutter(scene):
    if scene["seed"] % 3 == 0:
        scene["motion_blur"].update(shutter=200, samples=3)


class Properties(ProgramTest):
    def render(self, folder, *options):
        self.pfx("scenes", "-o", f"{folder}/", *options)
        return self.files(folder)

    def test_any_frames_with_any_threads_equal_the_full_run(self):
        write_scenes(self.dir / "scenes", SEEDS, change=with_shutter)
        full = self.render("full", "--jobs", 1)
        moving = [seed for seed in SEEDS if (
            self.pixels(f"full/{frame(seed, 2)}") != self.pixels(f"full/{frame(seed, 5)}")).any()]
        self.assertGreater(len(moving), 0.8 * len(SEEDS), "these scenes show too little")
        for jobs, frames in [(2, [5]), (5, [0, 3, 4])]:
            part = self.render(f"jobs{jobs}", "-j", jobs, "--frames", ",".join(map(str, frames)))
            self.assertEqual(set(part), {frame(seed, n) for seed in SEEDS for n in frames})
            self.assertEqual([name for name in part if part[name] != full[name]], [])

    def test_one_moment_is_one_picture_at_any_fps(self):
        write_scenes(self.dir / "scenes", SEEDS)
        self.render("slow")
        self.render("fast", "--fps", 84)
        self.assertEqual([], [
            frame(seed, n) for seed in SEEDS for n in range(FRAMES)
            if (self.pixels(f"slow/{frame(seed, n)}") != self.pixels(f"fast/{frame(seed, 7 * n)}"))
            .any()])

    def test_loops_close(self):
        write_scenes(self.dir / "scenes", SEEDS, loop=True, change=with_shutter)
        # Straight alpha would magnify the rounding of faint pixels.
        names = self.render("first", "--alpha", "premultiplied", "--set", "prewarm=0")
        self.render("next", "--alpha", "premultiplied", "--set", f"prewarm={DURATION}")
        gaps = {name: abs(self.pixels(f"first/{name}") - self.pixels(f"next/{name}")).max()
                for name in names}
        self.assertEqual({name: gap for name, gap in gaps.items() if gap > 1}, {})

    def test_every_pixel_is_a_number_even_with_extreme_values(self):
        write_scenes(self.dir / "scenes", SEEDS, wild=0.1)
        self.pfx("scenes", "-o", "{name}_#.exr")
        decoded = subprocess.run(
            ["ffmpeg", "-v", "error", "-pattern_type", "glob", "-i", "*.exr", "-f", "rawvideo",
             "-pix_fmt", "gbrapf32le", "-"], cwd=self.dir, check=True, stdout=subprocess.PIPE)
        light = numpy.frombuffer(decoded.stdout, "<f4").reshape(len(SEEDS) * FRAMES, 4, 32, 40)
        self.assertTrue(numpy.isfinite(light).all())
        self.assertGreater(light.max(), 0)
