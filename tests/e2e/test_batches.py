"""Long batches, large images and interruptions."""

import os
import resource
import signal
import subprocess
import time
from unittest import mock

from PIL import Image

from gas import GasTest, slab, volume
from support import PATIENCE, PROGRAM, ProgramTest, not_under

TEXTURED = "{size: 32x32, duration: 0.1, emitters: [{rate: 90, texture: %s}]}"
SPARKS = "{size: 16x16, dimensions: 2, duration: %s, emitters: [{rate: 90, size: 4, speed: 9}]}"


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


class Memory(GasTest):
    def peak(self, *arguments):
        """In bytes."""
        with subprocess.Popen([PROGRAM, *arguments, "-q"], cwd=self.dir,
                              stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0, arguments)
        return usage.ru_maxrss * 1024

    def texture(self, name, side):
        Image.new("RGBA", (side, side), (255, 90, 20, 200)).save(self.dir / name, compress_level=1)

    @not_under("wine", "qemu", because="the host keeps memory that is freed")
    def test_a_batch_takes_little_more_than_one_scene(self):
        self.texture("t.png", 1024)
        for i in range(24):
            self.write(f"shared/{i}.yaml", TEXTURED % "../t.png")
            self.write(f"own/{i}.yaml", TEXTURED % f"{i}.png")
            self.write(f"own/{i}.png", (self.dir / "t.png").read_bytes())
        one = self.peak("shared/0.yaml", "-o", "out/")
        for command in (["shared", "-o", "out/"], ["own", "-o", "out/"],
                        ["sheet", "own", "-o", "atlas.png", "--pack", "--fit"]):
            self.assertLess(self.peak(*command), 1.5 * one, command)

    def test_a_full_box_of_gas_takes_under_200_bytes_a_cell(self):
        peaks = []
        for resolution in (8, 160):
            self.scene(volume(slab(9, heat=1), resolution=resolution, edge_fade=0), fps=60)
            peaks.append(self.peak("s.yaml", "-o", "out/", "--frames", "0-2"))
        self.assertLess((peaks[1] - peaks[0]) / 160**3, 200)

    def test_a_texel_takes_at_most_24_bytes(self):
        peaks = []
        for side in (2048, 4096):
            self.texture("t.png", side)
            peaks.append(self.peak(str(self.write("a.yaml", TEXTURED % "t.png")), "-o", "out/"))
        self.assertLess((peaks[1] - peaks[0]) / (4096**2 - 2048**2), 24)

    def test_the_largest_sheet_fits_in_4_gb(self):
        self.write("a.yaml", "{size: 2048x2048, background: '#20406080', emitters: [{rate: 9}]}")
        self.pfx("sheet", "a.yaml", "-o", "a.png", "--grid", "8x8",
                 preexec_fn=limited(resource.RLIMIT_DATA, 4 * 10**9))
        self.pfx("a.yaml", "-o", "last.png", "--fps", 32, "--frames", 63)
        with mock.patch.object(Image, "MAX_IMAGE_PIXELS", None):
            with Image.open(self.dir / "a.png") as sheet, Image.open(self.dir / "last.png") as last:
                cell = sheet.crop((14336, 14336, 16384, 16384))
                self.assertTrue(cell.tobytes() == last.tobytes())

    @not_under("qemu", because="the limit starves QEMU itself, which then hangs")
    def test_a_lack_of_memory_names_what_was_being_made(self):
        self.texture("t.png", 4096)
        self.write("a.yaml", TEXTURED % "t.png")
        result = self.pfx("check", "a.yaml", code=2,
                          preexec_fn=limited(resource.RLIMIT_DATA, 150 << 20))
        self.assertIn("out of memory while making an image of 4096x4096", result.stderr)

    def test_more_pages_than_descriptors(self):
        self.write("a.yaml", SPARKS % 3)
        self.pfx("sheet", "a.yaml", "-o", "out/a.png", "--pack", "--max-size", 32, "--size",
                 "28x28", "--background", "black", preexec_fn=limited(resource.RLIMIT_NOFILE, 40))
        self.assertGreater(len(self.files("out")), 60)


class Interruptions(ProgramTest):
    @not_under("wine", because="test_windows.py has Ctrl-C, the only signal there")
    def test_a_signal_during_a_slow_frame_leaves_nothing(self):
        # The first frames are empty, so the file is begun before the slow ones.
        self.write("a.yaml", "{size: 512x512, emitters: [{bursts: [{time: 0.1, count: 50000}], "
                             "size: 5}]}")
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(number), subprocess.Popen(
                    [PROGRAM, "a.yaml", "-o", "a.gif"], cwd=self.dir,
                    preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as process:
                self.addCleanup(process.kill)
                deadline = time.monotonic() + PATIENCE
                while len(self.files()) == 1 and time.monotonic() < deadline:
                    time.sleep(0.02)
                time.sleep(0.5)
                begun = len(self.files())
                process.send_signal(number)
                self.assertEqual((process.wait(), begun), (-number, 2))
                self.assertEqual(list(self.files()), ["a.yaml"])


class Leftovers(ProgramTest):
    def test_frames_of_a_longer_render_are_named_and_left_out(self):
        self.pfx(self.write("a.yaml", SPARKS % 1), "-o", "frames/")
        self.write("a.yaml", SPARKS % 0.2)
        self.assertIn("earlier render: 6-29", self.pfx("a.yaml", "-o", "frames/").stderr)
        self.assertIn("its newest: 6-29", self.pfx("assemble", "frames", "-o", "a.png").stderr)
        self.pfx("sheet", "a.yaml", "-o", "b.png")
        self.assertEqual(self.pixels("a.png").tolist(), self.pixels("b.png").tolist())

    def test_shards_from_different_drivers(self):
        self.write("a.yaml", SPARKS % 0.2)
        self.pfx("a.yaml", "-o", "frames/")
        self.assertNotIn("driver", self.pfx("assemble", "frames", "-o", "a.png").stderr)
        self.pfx("a.yaml", "-o", "frames/", "--shard", "2/2", env={"GALLIUM_DRIVER": "softpipe"})
        self.assertIn("another OpenGL driver", self.pfx("assemble", "frames", "-o", "a.png").stderr)
        resumed = self.json("a.yaml", "-o", "frames/", "--resume")
        self.assertEqual(resumed["scenes"][0]["skipped"], 6)


class Exr(ProgramTest):
    def test_assembled_frames_are_those_of_a_sheet(self):
        self.write("a.yaml", (SPARKS % 0.3).replace("size: 4", "size: 6, color: '#ff804080'"))
        for alpha in ("straight", "premultiplied"):
            self.pfx("a.yaml", "-o", f"{alpha}/a_##.exr", "--alpha", alpha)
            self.pfx("assemble", alpha, "-o", "a.png")
            self.pfx("sheet", "a.yaml", "-o", "b.png", "--alpha", alpha)
            self.pfx("compare", "a.png", "b.png")

    def test_compare_sees_light_above_white(self):
        self.write("a.yaml", """
            {size: 8x8, dimensions: 2, duration: 0.1, emitters: [
              {bursts: [{count: 1}], speed: 0, size: 8, texture: "builtin:square", intensity: 2}]}
        """)
        self.pfx("a.yaml", "-o", "a/#.exr")
        self.pfx("a.yaml", "-o", "b/#.exr", "--set", "emitters.0.intensity=3")
        self.assertIn("3 passed", self.pfx("compare", "a", "a").stdout)
        self.assertIn("above white", self.pfx("compare", "a", "b", code=1).stdout)
