"""Parameters, included files, matrices and directions."""

import json
import math
import shutil
import subprocess

import numpy
import yaml

from support import PROGRAM, ROOT, ProgramTest

STYLE = """
    size: [16, 16]
    duration: 0.2
    fps: 10
    dimensions: 2
    params: {tint: red, power: 1}
    emitters:
      - {name: core, bursts: [{count: 1}], life: 0.2, speed: 0, size: 4, scale: $power,
         color: $tint, texture: builtin:square}
    """
MATRIX = """
    include: [_style.yaml]
    matrix:
      element: {fire: {params.tint: orange}, ice: {params.tint: cyan}}
      tier: {small: {params.power: 1}, large: {params.power: 2}}
    """
COMBINATIONS = ["fire_small", "fire_large", "ice_small", "ice_large"]


class LibraryTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("_style.yaml", STYLE)
        self.write("m.yaml", MATRIX)

    def resolved(self, *arguments):
        return list(yaml.safe_load_all(self.pfx("check", "--print", *arguments).stdout))

    def square(self, name):
        """Its colour and its area."""
        image = self.pixels(name)
        return list(image[8, 8, :3]), image[..., 3].sum() // 255


class Parameters(LibraryTest):
    def test_each_way_of_setting_one(self):
        self.write("s.yaml", "include: _style.yaml\nvariants: {v: {params.tint: blue}}")
        self.write("placed.yaml", """
            {size: 16x16, dimensions: 2, params: {big: 3},
             effects: [{file: s.yaml, params: {power: $big}, set: {params.tint: lime}}]}""")
        for arguments, expected in [
                (["s.yaml"], ([255, 0, 0], 16)),
                (["s.yaml", "--param", "tint=#00ffff", "--param", "power=2"], ([0, 255, 255], 64)),
                (["s.yaml", "--variant", "v"], ([0, 0, 255], 16)),
                (["placed.yaml"], ([0, 255, 0], 144))]:
            self.pfx(*arguments, "-o", "f.png", "--frames", 0)
            self.assertEqual(self.square("f.png"), expected, arguments)

    def test_one_stands_for_a_part_a_block_or_another(self):
        self.write("s.yaml", """
            params: {h: 3, up: [0, $h, 0], glow: {radius: $h}}
            post: {bloom: $glow}
            emitters: [{name: $undeclared, rate: 9, gravity: $up}]""")
        [scene] = self.resolved("s.yaml", "--param", "h=5")
        emitter = scene["emitters"][0]
        self.assertEqual((scene["post"], emitter["gravity"][:2], emitter["name"]),
                         ({"bloom": {"radius": 5}}, [0, 5], "$undeclared"))

    def test_an_error_shows_the_use_and_the_value(self):
        self.write("s.yaml", "include: [_style.yaml]\nparams:\n  power: lots")
        said = self.pfx("check", "s.yaml", code=2).stderr
        self.assertRegex(said, r"s.yaml:3:10: error: 'scale' in emitter 'core' must be")
        self.assertRegex(said, r"_style.yaml:7:\d+: note: \$power is used here")
        [problem] = self.json("check", "_style.yaml", "--param", "tint=7", code=2)["problems"]
        self.assertEqual((problem["file"], problem["note"]["line"]), ("--param", 8))

    def test_mistakes_are_named(self):
        bomb = ", ".join(f"p{i}: [{', '.join([f'$p{i + 1}'] * 9)}]" for i in range(12))
        for text, options, code, words in [
                (STYLE, ["--param", "tnit=red"], 2, "did you mean 'tint'"),
                (STYLE.replace("$tint", "$tnit"), [], 2, "no parameter is named 'tnit'"),
                (STYLE.replace("$power", "1"), [], 0, "nothing uses the parameter 'power'"),
                ("{params: {a: $b, b: [$a]}, fps: $a}", [], 2, "stands for itself"),
                ("{params: {%s}, fps: $p0}" % bomb, [], 2, "more than the limit")]:
            self.write("s.yaml", text)
            self.assertIn(words, self.pfx("check", "s.yaml", *options, code=code).stderr)


class Includes(LibraryTest):
    def test_how_things_merge(self):
        self.write("parts/_a.yaml", """
            fps: 12
            seed: 4
            post: {exposure: 2, bloom: {intensity: 1, radius: 9}}
            lights: [{type: ambient}]
            emitters:
              - {name: one, rate: 5, life: [1, 2], shape: {type: cone, angle: 9}, drag: 1}
              - {name: two, rate: 5, forces: [{type: wind}], texture: dot.png}""")
        shutil.copy(ROOT / "golden" / "features" / "tile_0015.png", self.dir / "parts/dot.png")
        self.write("parts/_b.yaml", "include: [_a.yaml]\nfps: 15")
        self.write("s.yaml", """
            include: [parts/_b.yaml, parts/_a.yaml]
            seed: null
            post: {bloom: 0.25}
            emitters:
              - {name: three, rate: 1}
              - {name: two, forces: [{type: vortex}]}
              - {name: one, spawn_interval: 0.5, life: 3, shape: sphere}""")
        [scene] = self.resolved("s.yaml")
        one, two, three = scene["emitters"]
        self.assertEqual((scene["fps"], "seed" in scene, len(scene["lights"])), (15, False, 1))
        self.assertEqual(scene["post"], {"exposure": 2, "bloom": {"intensity": 0.25, "radius": 9}})
        self.assertEqual([one.get(key) for key in ("rate", "life", "shape", "drag")],
                         [None, 3, "sphere", 1])
        self.assertEqual(([force["type"] for force in two["forces"]], three["name"]),
                         (["vortex"], "three"))

    def test_the_printed_scene_gives_the_same_picture(self):
        self.write("flat.yaml", self.pfx("check", "m.yaml",
                   "--print", "--variant", "ice_l*").stdout)
        self.pfx("flat.yaml", "-o", "f.png", "--frames", 0)
        self.assertEqual(self.square("f.png"), ([0, 255, 255], 64))

    def test_a_cycle_and_a_missing_file_are_located(self):
        self.write("a.yaml", "include: [b.yaml]")
        self.write("b.yaml", "fps: 1\ninclude: [a.yaml]")
        self.write("c.yaml", "include: [gone.yaml]")
        said = self.pfx("check", "a.yaml", "c.yaml", code=2).stderr
        self.assertIn(
            "b.yaml:2:11: error: files include each other: a.yaml -> b.yaml -> a.yaml", said)
        self.assertIn("c.yaml:1:11: error: 'include' cannot be loaded", said)

    def test_an_included_file_counts_as_an_input(self):
        self.pfx("sheet", "m.yaml", "-o", "f.png", "--depfile", "f.d")
        self.assertIn("_style.yaml", (self.dir / "f.d").read_text())
        self.pfx("test", "m.yaml", "--golden", "g", "--update")
        self.write("_style.yaml", STYLE.replace("size: 4", "size: 6"))
        result = self.pfx("test", "m.yaml", "--golden", "g", code=1)
        self.assertIn("the scene", result.stdout + result.stderr)


class Matrices(LibraryTest):
    def test_every_combination_is_baked_and_no_base(self):
        self.pfx("m.yaml", "-o", "out/", "--frames", 0)
        self.assertEqual(list(self.files("out")), sorted(f"m_{c}_0000.png" for c in COMBINATIONS))
        self.assertEqual(self.square("out/m_fire_large_0000.png"), ([255, 165, 0], 64))

    def test_variant_picks_in_a_folder_and_names_outputs(self):
        self.write("plain.yaml", "include: [_style.yaml]")
        self.pfx(".", "-o", "a/{name}/{variant}.png", "--frames", 0, "--variant", "*_small")
        self.assertEqual(list(self.files("a")), ["m/fire_small.png", "m/ice_small.png"])
        self.pfx("sheet", ".", "-o", "b/{variant}.png", "--meta", "none")
        self.assertEqual(list(self.files("b")), sorted(f"{c}.png" for c in COMBINATIONS + ["base"]))
        said = self.pfx("check", ".", "--variant", "fire_smal", code=2).stderr
        self.assertIn("did you mean 'fire_small'", said)
        state = json.loads(self.pfx("inspect", "m.yaml", "--variant", "ice_large", "--frames", 0,
                                    "--particles").stdout)
        self.assertEqual(state["emitters"][0]["particles"][0]["size"], 8)

    def test_a_picked_one_keeps_the_framing_of_all(self):
        self.pfx("m.yaml", "-o", "all/", "--fit")
        self.pfx("m.yaml", "-o", "one/", "--fit", "--variant", "ice_small")
        self.assertEqual(self.files("one").items() - self.files("all").items(), set())

    def test_a_test_of_some_leaves_the_others_goldens_alone(self):
        self.pfx("test", "m.yaml", "--golden", "g", "--update")
        before = self.files("g")
        self.pfx("test", "m.yaml", "--golden", "g", "--update", "--prune", "--variant", "ice_*")
        self.assertEqual(self.files("g"), before)

    def test_a_render_that_leaves_some_out_says_so(self):
        said = self.pfx("m.yaml", "-o", "f.png", "--frames", 0, "--strict").stderr
        self.assertIn("only 'm_fire_small' of its 4", said)

    def test_the_limit_on_takes_comes_before_any_work(self):
        axis = "{" + ", ".join(f"c{i}: {{}}" for i in range(200)) + "}"
        self.write("huge.yaml", "matrix: {%s}" % ", ".join(f"a{i}: {axis}" for i in range(9)))
        self.assertIn("--limit takes=N", self.pfx("huge.yaml", "-o", "out/", code=2).stderr)
        self.pfx("m.yaml", "-o", "out/", "--directions", 3, "--limit", "takes=11", code=2)
        self.assertFalse((self.dir / "out").exists())
        self.pfx("m.yaml", "-o", "out/", "--directions", 3, "--limit", "takes=12")


class Directions(ProgramTest):
    def middles(self, count):
        places = numpy.arange(64) - 31.5
        cells = self.pixels("f.png")[..., 3].reshape(count, 64, -1)[:, :, 64:]
        return [(cell.sum(0) @ places / cell.sum(), -cell.sum(1) @ places / cell.sum())
                for cell in cells]

    def test_it_turns_about_z_and_gravity_does_not(self):
        self.write("s.yaml", """
            {size: 64x64, dimensions: 2, sheet: {directions: 6, grid: 2x1},
             emitters: [{bursts: [{count: 1}], life: 2, direction: 0, speed: 16,
                         gravity: [0, -8]}]}""")
        self.pfx("sheet", "s.yaml", "-o", "f.png", "--meta", "json,godot")
        expected = [(16 * math.cos(k * math.pi / 3), 16 * math.sin(k * math.pi / 3) - 4)
                    for k in range(6)]
        numpy.testing.assert_allclose(self.middles(6), expected, atol=0.05)
        animations = json.loads((self.dir / "f.json").read_text())["meta"]["animations"]
        self.assertEqual({name: entry["angle"] for name, entry in animations.items()},
                         {f"s_d{k}": 60 * k for k in range(6)})
        self.assertIn('"s_d2": 120.0', (self.dir / "f.tres").read_text())

    def test_it_turns_about_y_under_a_fixed_light_with_one_pivot(self):
        self.write("s.yaml", """
            {size: 64x64, camera: {height: 4}, lights: [{type: directional, direction: [-1, 0, 0]}],
             emitters: [{bursts: [{count: 1}], life: 2, position: [1, 0, 0], speed: 0, size: 1,
                         lit: true, texture: builtin:disc}]}""")
        self.pfx("sheet", "s.yaml", "-o", "f.png", "--grid", "2x1", "--directions", 4)
        numpy.testing.assert_allclose(self.middles(
            4), [(16, 0), (0, 0), (-16, 0), (0, 0)], atol=0.05)
        image = self.pixels("f.png")
        numpy.testing.assert_allclose(image[32, 42:54], image[160, 10:22], atol=1)
        self.pfx("sheet", "s.yaml", "-o", "f.png", "--grid", "2x1", "--directions", 4, "--fit")
        frames = json.loads((self.dir / "f.json").read_text())["frames"].values()
        self.assertEqual(len({str(frame["pivot"]) for frame in frames}), 1)


class ShownLibrary(ProgramTest):
    def make(self):
        return subprocess.run(["make", f"PFXRENDER={PROGRAM}"], cwd=self.dir / "library", text=True,
                              check=True, stdout=subprocess.PIPE).stdout

    def test_its_makefile_bakes_only_what_has_changed(self):
        shutil.copytree(ROOT / "scenes" / "library", self.dir / "library")
        self.make()
        atlas = json.loads((self.dir / "library/out/atlas.json").read_text())
        self.assertEqual(len(atlas["meta"]["animations"]), 2 * 3 * 2)
        self.assertEqual(len(list(self.dir.glob("library/out/spray/*.png"))), 3 * 2)
        self.assertNotIn("sheet", self.make())
        style = self.dir / "library/_house_style.yaml"
        style.write_text(style.read_text().replace("#40c0ff", "#40ffff"))
        drawn = [line.split(":")[0] for line in self.make().splitlines() if ": 12 frames" in line]
        self.assertEqual(len(drawn), 2 * 2 + 2 * 8)
        self.assertTrue(all("_ice_" in name for name in drawn), drawn)
