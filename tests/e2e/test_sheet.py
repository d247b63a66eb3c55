"""Sheets, loops and automatic framing, as the command line shows them."""

import json
import os
import subprocess
from xml.etree import ElementTree

import numpy

from support import PROGRAM, ROOT, ProgramTest, not_under

PUFF = """
    size: [32, 32]
    dimensions: 2
    duration: 1
    emitters: [{name: puff, bursts: [{count: 9}], life: 0.9, speed: [2, 8], size: 8}]
"""

GLOWING_COMET = """
    size: [160, 120]
    duration: auto
    post: {bloom: {intensity: 1, threshold: 0.2, radius: 8}}
    motion_blur: {fade: 0.1}
    emitters:
      - {rate: 20, duration: 0.3, life: 0.4, position: [9, -4, 3], velocity: [9, 3, 9], size: 0.6,
         blend: additive, blur: true, trail: {duration: 0.1}}
"""


class Sheets(ProgramTest):
    def meta(self, name):
        return json.loads((self.dir / name).read_text())

    def test_a_palette_holds_under_alpha_0_too(self):
        self.write("a.yaml", PUFF.replace("size: 8", "size: 4, color: {choose: [red, aqua]}")
                   + "    post: {palette: [red, aqua], hard_alpha: 0.5}\n")
        self.pfx("sheet", "a.yaml", "-o", "a.png", "--pack")
        self.pfx("a.yaml", "-o", "frames/a_%02d.png")
        self.pfx("assemble", "frames", "-o", "b.png", "--pack")
        for name in ("a.png", "b.png"):
            colors = {tuple(pixel) for pixel in self.pixels(name)[..., :3].reshape(-1, 3)}
            self.assertEqual(colors, {(255, 0, 0), (0, 255, 255)})

    def test_a_variant_has_its_own_cell_size_but_not_its_own_layout(self):
        self.write("a.yaml", PUFF + "    variants: {big: {sheet.size: [48, 40], sheet.pot: true}}")
        result = self.pfx("sheet", "a.yaml", "-o", "a.png", "--pack")
        frames = self.meta("a.json")["frames"]
        self.assertEqual(frames["a_0000"]["sourceSize"], {"w": 32, "h": 32})
        self.assertEqual(frames["a_big_0000"]["sourceSize"], {"w": 48, "h": 40})
        self.assertIn("'a_big' shares its sheet", result.stderr)

    @not_under("wine", because="its file's name is barred on Windows")
    def test_sparrow_names_an_image_with_a_tab(self):
        self.pfx("sheet", self.write("a.yaml", PUFF), "-o", "a\tb.png", "--meta", "sparrow")
        atlas = ElementTree.parse(self.dir / "a\tb.xml").getroot()
        self.assertEqual(atlas.get("imagePath"), "a\tb.png")

    def test_a_fit_clears_the_edges_of_a_tiny_cell(self):
        for name in ("explosion", "coin_burst", "fire"):
            self.pfx("sheet", ROOT / "scenes" / f"{name}.yaml", "-o", "a.png", "--fit", "--strict",
                     "--size", "16x16", "--set", "duration=" + ("2" if name == "fire" else "auto"))

    def test_a_grid_samples_the_duration_evenly(self):
        self.write("a.yaml", PUFF)
        self.pfx("sheet", "a.yaml", "-o", "out/a.png", "--grid", "4x2", "--size", "16x16")
        self.pfx("a.yaml", "-o", "5.png", "--fps", 8, "--frames", 5, "--size", "16x16")
        sheet = self.pixels("out/a.png")
        self.assertEqual(sheet.shape, (32, 64, 4))
        self.assertTrue(numpy.array_equal(sheet[16:, 16:32, 3], self.pixels("5.png")[..., 3]))
        self.assertEqual(self.meta("out/a.json")["animations"]["a"][7], "a_0007")

    def test_the_pivot_is_where_the_origin_falls(self):
        self.write("a.yaml", PUFF + "    camera: {target: [4, 8]}")
        self.pfx("sheet", "a.yaml", "-o", "a.png", "--grid", "1x1")
        self.assertEqual(self.meta("a.json")["frames"]["a_0000"]["pivot"], {"x": 0.375, "y": 0.75})

    def test_scenes_variants_and_seeds_share_an_atlas(self):
        self.write("a.yaml", PUFF + "    variants: {blue: {emitters.puff.color: blue}}")
        self.write("b.yaml", PUFF)
        self.pfx("sheet", ".", "-o", "fx.png", "--grid", "2x1", "--seeds", 2, "--fit")
        self.assertEqual(
            list(self.meta("fx.json")["animations"]),
            ["a_seed0", "a_seed1", "a_blue_seed0", "a_blue_seed1", "b_seed0", "b_seed1"])
        rows = self.pixels("fx.png").reshape(6, 32, 64, 4)
        self.assertTrue(numpy.array_equal(rows[0, ..., 3], rows[2, ..., 3]))
        self.assertFalse(numpy.array_equal(rows[0], rows[2]))
        self.assertFalse(numpy.array_equal(rows[0], rows[1]))

    def test_options_win_over_the_scenes_block(self):
        self.write("a.yaml", PUFF + "    sheet: {grid: 3x1, size: [8, 8], meta: [godot]}")
        self.pfx("sheet", "a.yaml", "-o", "one/")
        self.pfx("sheet", "a.yaml", "-o", "two/", "--grid", "1x2", "--meta", "none")
        self.assertEqual(list(self.files("one")), ["a.png", "a.png.import", "a.tres"])
        self.assertEqual(list(self.files("two")), ["a.png"])
        self.assertEqual(self.pixels("one/a.png").shape, (8, 24, 4))
        self.assertEqual(self.pixels("two/a.png").shape, (16, 8, 4))

    def test_the_bake_checks_itself_and_strict_keeps_earlier_files(self):
        self.write("a.yaml", PUFF)
        self.assertEqual(self.pfx("sheet", "a.yaml", "-o", "out/a.png", "--strict").stderr, "")
        before = self.files("out")
        for change, warning in (("emitters.puff.speed=40", "edge"),
                                ("emitters.puff.life=2", "cut off"),
                                ("emitters.puff.color=transparent", "blank")):
            result = self.pfx(
                "sheet", "a.yaml", "-o", "out/a.png", "--strict", "--set", change, code=2)
            self.assertIn(warning, result.stderr)
            self.assertEqual(self.files("out"), before)

    def test_fit_holds_glow_and_trails_tightly_with_one_camera(self):
        self.write("a.yaml", GLOWING_COMET)
        for projection in ("perspective", "orthographic"):
            options = ["--fit", "--set", f"camera.projection={projection}",
                       "--alpha", "premultiplied"]
            self.pfx("a.yaml", "-o", f"{projection}/", *options)
            frames = self.files(projection)
            seen = sum(self.pixels(f"{projection}/{name}").max(axis=2) for name in frames)
            rows, columns = numpy.nonzero(seen)
            self.assertTrue(columns.min() >= 4 and columns.max() < 156, projection)
            self.assertTrue(rows.min() >= 3 and rows.max() < 117, projection)
            self.assertGreater(max(numpy.ptp(columns) / 160, numpy.ptp(rows) / 120), 0.89)
            self.pfx("a.yaml", "-o", "one.png", "--frames", 7, *options)
            self.assertEqual((self.dir / "one.png").read_bytes(), frames["a_0007.png"])

    def test_an_automatic_duration_ends_with_the_last_mark(self):
        # The last birth is at 0.25 s. Its life, trail and 10 passes at 60 a second end at 0.917 s.
        self.write("a.yaml", GLOWING_COMET)
        self.assertEqual(len(self.pfx("inspect", "a.yaml").stdout.splitlines()), 28)
        result = self.pfx("check", "a.yaml", "--set", "emitters.emitter.duration=null", code=2)
        self.assertIn("emits for ever", result.stderr)

    def test_a_depfile_rebuilds_when_a_texture_changes(self):
        self.write("dot.yaml", PUFF)
        self.pfx("dot.yaml", "-o", "my #1 $dot.png", "--frames", 9)
        self.write("a.yaml", PUFF.replace("size: 8", "size: 8, texture: 'my #1 $dot.png'"))
        command = f"{PROGRAM} sheet a.yaml -o s.png --depfile s.d -q && echo >> runs"
        self.write("Makefile", f"s.png:\n\t{command}\n-include s.d\n".encode())
        self.write("build.ninja", f"rule bake\n  command = {command}\n  depfile = s.d\n"
                                  "build s.png: bake\n")
        for tool in ("make", "ninja"):
            def runs():
                subprocess.run([tool], cwd=self.dir, check=True, stdout=subprocess.DEVNULL)
                return len((self.dir / "runs").read_text())

            first = runs()
            self.assertEqual(runs(), first, tool)
            later = (self.dir / "s.png").stat().st_mtime_ns + 1_000_000
            os.utime(self.dir / "my #1 $dot.png", ns=(later, later))
            self.assertEqual(runs(), first + 1, tool)
