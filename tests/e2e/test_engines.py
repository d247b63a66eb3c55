"""The files of `sheet --engine`. scripts/check-godot-bakes and tests/engines play them."""

import re

import numpy
import yaml

from sheets import SheetTest, centre, pivot_of
from support import allowed

SPARKS = {"size": [48, 32], "fps": 10, "duration": 0.6, "pivot": [0.5, -0.75, 0],
          "color_space": "linear",
          "camera": {"projection": "orthographic", "target": [0, 0, 0], "height": 4},
          "emitters": [{"bursts": [{"count": 12}], "life": 0.6, "speed": 2.5, "size": 0.5,
                        "color": "orange"}]}


class EngineTest(SheetTest):
    def text(self, name):
        return (self.dir / name).read_text()

    def edit(self, name, old, new):
        self.assertIn(old, self.text(name))
        self.write(name, self.text(name).replace(old, new).encode())


class AnyEngine(EngineTest):
    def test_each_gets_its_alpha_and_its_colour_space(self):
        for engine, passes, alpha, space in [("godot", "color", "premultiplied", "srgb"),
                                             ("godot", "color,motion", "premultiplied", "linear"),
                                             ("unity", "color", "straight", "linear"),
                                             ("unreal", "color", "premultiplied", "linear"),
                                             ("web", "color", "straight", "srgb")]:
            meta = self.sheet({**SPARKS, "alpha": "split"}, "--engine", engine, "--pass", passes,
                              "--strict")["meta"]
            self.assertEqual((meta["alpha"], meta["animations"]["fx"]["target_space"]),
                             (alpha, space))

    def test_a_second_bake_writes_the_same_and_an_edited_file_is_kept(self):
        for engine, options, name, old, new in [
                ("godot", [], "fx.tscn", "autoplay", "z_index = 3\nautoplay"),
                ("godot", ["--pass=color,motion"], "fx.gdshader", "= cover;", "= 1.0;"),
                ("godot", ["--pass=color,depth"], "fx.tscn", "frame = 0.0", "glow = 3.0"),
                ("unity", [], "fx.prefab", "simulationSpeed: 1", "simulationSpeed: 2"),
                ("unreal", [], "fx.unreal.txt", "Material", "My material"),
                ("web", [], "fx.phaser.json", '"repeat": 0', '"repeat": 3')]:
            bake = [SPARKS, "--engine", engine, *options]
            out = f"{len(options)}{name}/fx.png"
            self.sheet(*bake, out=out)
            first = self.files()
            self.sheet(*bake, out=out)
            self.assertEqual(self.files(), first)
            self.edit(f"{len(options)}{name}/{name}", old, new)
            self.assertIn(name, self.refusal(*bake, out=out))

    def test_ids_follow_the_place_in_the_project(self):
        def ids(engine, out):
            self.sheet(SPARKS, "--engine", engine, out=out)
            text = b"".join(self.files(out.rsplit("/", 1)[0]).values())
            return set(re.findall(rb'uid="(.*?)"|\nguid: (\w{32})\n', text))

        for engine, landmark in ("godot", "project.godot"), ("unity", "ProjectSettings/x"):
            for copy in "mine", "yours":
                self.write(f"{engine}/{copy}/{landmark}", "")
            here = ids(engine, f"{engine}/mine/a/fx.png")
            self.assertEqual(len(here), 3)
            self.assertEqual(here, ids(engine, f"{engine}/yours/a/fx.png"))
            self.assertEqual(here & ids(engine, f"{engine}/mine/b/fx.png"), set())

    def test_files_of_an_earlier_bake_that_may_not_fit_are_named(self):
        self.sheet(SPARKS, "--engine", "unity")
        self.sheet(SPARKS, "--engine", "unity", "--seeds", 2)
        self.assertIn("out/fx.prefab came from an earlier bake", self.said)
        self.sheet(SPARKS, "--engine", "godot", out="b/fx.png")
        self.sheet(SPARKS, "--pack", out="b/fx.png")
        self.assertIn("b/fx.tres and b/fx.tscn came from", self.said)

    def test_what_it_cannot_play_is_refused(self):
        for options, out, words in [
                (["unity", "--pack"], "fx.png", "divide a sheet evenly"),
                (["unreal", "--padding=1"], "fx.png", "divide a sheet evenly"),
                (["web", "--alpha=premultiplied"], "fx.png", "cannot play premultiplied alpha"),
                (["godot", "--alpha=split"], "fx.png", "cannot play split alpha"),
                (["godot"], "fx.dds", "needs a PNG"),
                (["web", "--pack", "--max-size=48", "--fps=60"], "fx.png", "one page"),
                (["godot", "--pass=motion"], "fx.png", "nothing to show"),
                (["gadot"], "fx.png", "did you mean 'godot'")]:
            self.assertIn(words, self.refusal(SPARKS, "--engine", *options, out=out))


class Godot(EngineTest):
    def test_import_settings_keep_the_users_choices_but_never_repaint_the_glow(self):
        self.sheet(SPARKS, "--meta", "json,godot")
        self.assertIn("\nprocess/fix_alpha_border=false\n", self.text("out/fx.png.import"))
        theirs = ('[remap]\n\nimporter="texture"\nuid="uid://mine"\n\n[params]\n\ncompress/mode=2\n'
                  'process/fix_alpha_border={}\nprocess/size_limit=64\n')
        self.write("out/fx.png.import", theirs.format("true"))
        self.sheet(SPARKS, "--meta", "json,godot")
        self.assertEqual(self.text("out/fx.png.import"), theirs.format("false"))

    def test_a_scene_that_godot_saved_again_keeps_its_uid(self):
        self.sheet(SPARKS, "--engine", "godot")
        uid = re.search('uid="(.*?)"', self.text("out/fx.tscn"))[1]
        self.edit("out/fx.tscn", uid, "uid://other")
        self.edit("out/fx.tscn", '"AnimatedSprite2D"]', '"AnimatedSprite2D" unique_id=7]')
        self.sheet(SPARKS, "--engine", "godot")
        self.assertIn('[gd_scene format=3 uid="uid://other"]', self.text("out/fx.tscn"))

    def test_names_stay_text(self):
        name = 'a"]\n[node name="b\\'
        for passes in "color", "color,depth":
            self.sheet({**SPARKS, "marks": [{"name": name, "time": 0}],
                        "sections": [{"name": name[:-1]}]},
                       "--engine", "godot", "--pass", passes, out="out/" + allowed('x"y.png'))
            for file, data in self.files("out").items():
                if file.endswith((".tscn", ".tres")):
                    self.assertNotIn('\n[node name="b', data.decode())
                    bare = re.sub(r'"(\\.|[^"\\])*"', "", data.decode())
                    self.assertEqual((bare.count('"'), bare.count("[")), (0, bare.count("]")))

    def test_the_plugin_joins_those_that_are_on(self):
        self.assertIn("give the folder of a Godot project",
                      self.pfx("new", "godot-plugin", code=2).stderr)
        start = '[editor_plugins]\n\nenabled=PackedStringArray({}"res://addons/x/plugin.cfg")\n'
        self.write("game/project.godot", start.format(""))
        for _ in range(2):
            self.pfx("new", "godot-plugin", "-o", "game")
            self.assertEqual(self.text("game/project.godot"),
                             start.format('"res://addons/pfxrender/plugin.cfg", '))
        self.edit("game/addons/pfxrender/plugin.gd", "1.0", "2.0")
        self.assertIn("--force", self.pfx("new", "godot-plugin", "-o", "game", code=2).stderr)


class Unity(EngineTest):
    OUT = "game/Assets/fx.png"

    def played(self, prefab, fps, count):
        """By the importer, in the middle of each frame, with the origin at SPARKS's pivot."""
        self.write("game/ProjectSettings/ProjectSettings.asset", "  m_ActiveColorSpace: 1\n")
        camera = "{projection: orthographic, position: [-0.5, 0.75, 9], target: [-0.5, 0.75, 0], " \
                 "height: 4}"
        self.pfx(f"game/Assets/{prefab}", "-o", "played/#.png", "--fps", 2 * fps, "--strict",
                 "--alpha=premultiplied", "--set=loop=false", "--set=prewarm=0",
                 "--set=size=[48,32]", f"--set=duration={count / fps}", f"--set=camera={camera}")
        return [self.pixels(f"played/{2 * frame + 1}.png") for frame in range(count)]

    def rendered(self, *options):
        self.pfx("fx.yaml", "-o", "own/#.png", "--alpha=premultiplied", *options)
        return [self.pixels(f"own/{frame}.png") for frame in range(len(self.files("own")))]

    def assertSame(self, played, rendered):
        self.assertGreater(numpy.max(rendered), 150)
        self.assertLessEqual(abs(numpy.subtract(played, rendered)).max(), 3)

    def test_the_importer_plays_the_prefab_back_to_the_same_frames(self):
        self.sheet({**SPARKS, "fps": 50}, "--engine", "unity", out=self.OUT)
        self.assertSame(self.played("fx.prefab", 50, 30), self.rendered())

    def test_each_animation_of_an_atlas_has_its_prefab(self):
        self.sheet({**SPARKS, "variants": {"blue": {"emitters.0.color": "blue"}}},
                   "--engine", "unity", out=self.OUT)
        self.assertSame(self.played("fx_blue.prefab", 10, 6), self.rendered("--variant=blue"))

    def test_the_particles_size_undoes_the_zoom(self):
        data = self.sheet(SPARKS, "--engine", "unity", "--fit-each-frame", "--strict", out=self.OUT)
        self.assertLess(data["frames"]["fx_0000"]["scale"], 0.8)
        for played, own in zip(self.played("fx.prefab", 10, 6)[1:], self.rendered()[1:]):
            self.assertAlmostEqual(played[..., 3].sum() / own[..., 3].sum(), 1, delta=0.1)
            numpy.testing.assert_allclose(centre(played), centre(own), atol=0.3)
        self.assertEqual(len({tuple(pivot_of(e).round(2)) for e in data["frames"].values()}), 1)

    def test_a_new_bake_keeps_guids_and_choices_but_not_a_size_that_would_shrink_it(self):
        self.write("game/Assets/fx.png.meta", f"""
            fileFormatVersion: 2
            guid: {"a" * 32}
            TextureImporter:
              maxTextureSize: 32
              textureSettings:
                aniso: 9
            """)
        self.sheet(SPARKS, "--engine", "unity", "--pass", "color,normal", out=self.OUT)
        self.edit("game/Assets/fx.mat", "{r: 1, g: 1", "{r: 0.5, g: 1")
        self.sheet(SPARKS, "--engine", "unity", "--pass", "color,normal", out=self.OUT)
        self.assertEqual(yaml.safe_load(self.text("game/Assets/fx.png.meta"))["TextureImporter"],
                         {"maxTextureSize": 256, "textureSettings": {"aniso": 9}})
        self.assertRegex(self.text("game/Assets/fx.mat"), "(?s)guid: a{32}.*r: 0.5")
        normal = yaml.safe_load(self.text("game/Assets/fx_normal.png.meta"))["TextureImporter"]
        self.assertEqual((normal["mipmaps"]["sRGBTexture"], normal["textureType"]), (0, 1))


class Unreal(EngineTest):
    def test_its_normals_have_green_down_and_its_list_has_the_size_in_centimetres(self):
        usual = self.cells(self.sheet(SPARKS, "--pass", "color,normal"), image="normal")[3][0]
        data = self.sheet(SPARKS, "--pass", "color,normal", "--engine", "unreal")
        flipped = self.cells(data, image="normal")[3][0]
        self.assertGreater(numpy.ptp(usual[..., 1]), 100)
        self.assertLessEqual(abs(255 - usual[..., 1] - flipped[..., 1]).max(), 1)
        numpy.testing.assert_array_equal(usual[..., ::2], flipped[..., ::2])
        for words in "Sprite Size 600, 400", "Sub Image Size 3, 2", "UV Space 0.583333, 0.6875":
            self.assertIn(words, self.text("out/fx.unreal.txt"))
