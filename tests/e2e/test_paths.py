"""Odd names, outputs that collide or would replace an input, and writes that fail."""

import json
import os
import resource
import signal

from PIL import Image

from support import HOST, ProgramTest, allowed, not_under

SCENE = """
size: [24, 24]
fps: 4
duration: 0.5
prewarm: 1
emitters: [{rate: 40, size: 1, color: {min: red, max: cyan}, texture: %s}]
"""
ODD_NAMES = list(map(allowed, ["a b", "100%d %s %n", "#1 ##", "it's \"so\"", "火 огонь نار 🔥",
                               "$HOME;&*`id`", "{name} {0}", "-o", "back\\slash", "a.b:c"]))


class PathTest(ProgramTest):
    def scene(self, name="fx.yaml", texture="dot.png"):
        path = self.write(name, SCENE % json.dumps(texture, ensure_ascii=False))
        Image.new("RGBA", (4, 4), "white").save(path.parent / texture, "PNG")

    def refused(self, *arguments, saying, code=2, **options):
        """The command must fail and change no file."""
        before = self.files()
        self.assertIn(saying, self.pfx(*arguments, code=code, **options).stderr)
        self.assertEqual(self.files(), before, arguments)


class OddNames(PathTest):
    def setUp(self):
        super().setUp()
        self.scene()
        self.pfx("fx.yaml", "-o", "plain/")

    def test_as_scenes_textures_and_folders(self):
        for name in ODD_NAMES:
            self.scene(f"in/{name}/{name}.yaml", f"{name}.png")
        summary = self.json("in", "-o", "out/")
        expected = [f"out/{name}/{name}_{n:04}.png" for name in ODD_NAMES for n in range(2)]
        self.assertCountEqual([f for scene in summary["scenes"] for f in scene["files"]], expected)
        self.assertEqual(len(self.files("out")), len(expected))
        for file in expected:
            self.assertTrue((self.pixels(file) == self.pixels(f"plain/fx_{file[-8:]}")).all(), file)

        self.pfx("assemble", "out", "-o", "assembled/all.png")
        self.pfx("sheet", "in", "-o", "direct/all.png")
        for folder in ["direct", "assembled"]:
            atlas = json.loads(self.files(folder)["all.json"])
            self.assertCountEqual(atlas["animations"], [f"{name}/{name}" for name in ODD_NAMES])

    def test_as_output_folders(self):
        for name in ODD_NAMES:
            if "{name}" not in name:
                self.pfx("fx.yaml", f"--output={name}/")
                self.assertEqual(self.files(name), self.files("plain"), name)

    def test_as_a_video_s_name(self):
        name = allowed("-火 'a' \"b\" 5% pipe:1 $x.mp4")
        self.pfx("fx.yaml", "-o", "plain/fx.mp4")
        self.pfx("fx.yaml", f"--output={name}")
        self.assertEqual(self.files()[name], self.files("plain")["fx.mp4"])

    @not_under("wine", because="names on Windows are Unicode")
    def test_bytes_that_are_not_utf8(self):
        name = os.fsdecode(b"caf\xe9")
        self.scene(f"{name}.yaml")
        self.assertEqual(self.json(f"{name}.yaml", "-o", "out/")["scenes"][0]["rendered"], 2)
        self.assertEqual(list(self.files("out")), [f"{name}_0000.png", f"{name}_0001.png"])

    def test_the_longest_name_that_fits(self):
        name = "n" * 251 + ".png"
        self.pfx("fx.yaml", "-o", f"out/{name}", "--frames", 0)
        self.assertEqual(list(self.files("out")), [name])
        self.refused("fx.yaml", "-o", f"out/n{name}", "--frames", 0, saying="too long",
                     code=2 if HOST == "wine" else 4)


class Collisions(PathTest):
    def test_two_scenes_for_one_file(self):
        for name in ["a/fx.yaml", "b/fx.yaml", "b/other.yaml"]:
            self.scene(name)
        both = "would both write"
        self.refused("b/other.yaml", "a/fx.yaml", "b/fx.yaml", "-o", "out/", saying=both)
        self.refused("b", "-o", "out/f_##.png", saying=both)
        self.refused("b", "-o", "out/all.gif", saying=both)
        self.refused("a", "b", "-o", "out/", "--shard", "1/9", saying=both)
        self.refused("sheet", "a", "b", "-o", "out/{name}.png", saying="fx")
        self.refused("sheet", "a", "b", "-o", "out/all.png", saying="fx")

    def test_names_that_are_made_up(self):
        self.scene("in/fx.yaml")
        self.scene("in/fx_add.yaml")
        self.write("in/fx.yaml", SCENE % "dot.png" + "variants: {add: {seed: 1}}")
        self.refused("in", "-o", "out/", saying="would both write")
        self.write("in/fx.yaml", SCENE % "dot.png" + "alpha: split")
        self.refused("in", "-o", "out/", saying="would both write")

    def test_the_depfile_and_an_output(self):
        self.scene()
        (self.dir / "link").symlink_to(".")
        for depfile in ["fx.json", "./fx.png", self.dir / "fx.png", "link/fx.png"]:
            with self.subTest(depfile):
                self.refused("sheet", "fx.yaml", "-o", "fx.png", "--depfile", depfile,
                             saying="would both write")


class Inputs(PathTest):
    def keeps(self, *arguments):
        with self.subTest(arguments):
            self.refused(*arguments, saying="would replace an input")

    def test_a_texture(self):
        self.scene()
        (self.dir / "folder").symlink_to(".")
        (self.dir / "link.png").symlink_to("dot.png")
        for output in ["dot.png", "folder/dot.png", "link.png", "new/../dot.png",
                       self.dir / "dot.png"]:
            self.keeps("fx.yaml", "-o", output, "--frames", 0)
            self.keeps("sheet", "fx.yaml", "-o", output)
        self.keeps("fx.yaml", "--set", "emitters.0.texture=link.png", "-o", "dot.png", "--frames=0")

    def test_a_texture_named_like_a_later_frame_or_page(self):
        self.scene(texture="fx_0001.png")
        self.keeps("fx.yaml", "-o", "./")
        self.scene(texture="fx_motion.png")
        self.keeps("sheet", "fx.yaml", "-o", "fx.png", "--pass", "color,motion")

    def test_a_later_scene_s_texture(self):
        self.scene("a.yaml")
        self.scene("b.yaml", "a.png")
        self.keeps("a.yaml", "b.yaml", "-o", "{name}.png", "--frames", 0)
        texture = self.files()["a.png"]
        self.pfx("sheet", "a.yaml", "b.yaml", "-o", "{name}.png", code=2)
        self.assertEqual(self.files()["a.png"], texture)

    def test_the_scene_as_metadata_or_depfile(self):
        self.scene()
        self.scene("fx.json")
        self.keeps("sheet", "fx.json", "-o", "fx.png")
        self.keeps("fx.yaml", "-o", "out/", "--depfile", "fx.yaml")
        self.keeps("sheet", "fx.yaml", "-o", "out/", "--depfile", "dot.png")

    def test_a_frame_that_is_assembled(self):
        self.scene()
        self.pfx("fx.yaml", "-o", "frames/")
        self.keeps("assemble", "frames", "-o", "frames/fx_0001.png")


def limit_files_to(size):
    def apply():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # as a shell leaves it; Python ignores it
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    return apply


class FailedWrites(PathTest):
    def setUp(self):
        super().setUp()
        self.scene()

    @not_under("wine", because="Windows has no limit on a file's size")
    def test_a_file_size_limit_keeps_the_old_file(self):
        commands = [["fx.yaml", "-o", f"out/fx{ending}"] for ending in [
            "#.png", "#.tga", "#.jpg", "#.exr", ".apng", ".gif", ".webp", ".mp4"]]
        commands += [["sheet", "fx.yaml", "-o", "out/sheet.png"],
                     ["assemble", "out", "-o", "assembled.png"]]
        self.pfx(*commands[0])
        self.pfx(*commands[-2])
        (self.dir / "out/sheet.png").rename(self.dir / "sheet.png")
        commands[-2][-1] = "sheet.png"
        (self.dir / "out/sheet.json").rename(self.dir / "sheet.json")
        for command in commands:
            with self.subTest(command):
                self.refused(*command, saying="error:", code=4, preexec_fn=limit_files_to(150))

    @not_under("wine", because="Windows has no limit on a file's size")
    def test_a_sheet_and_its_metadata_are_replaced_together(self):
        self.pfx("sheet", "fx.yaml", "-o", "fx.png", "--size", "2x2")
        sizes = {name: len(content) for name, content in self.files().items()}
        self.assertLess(sizes["fx.png"] + 200, sizes["fx.json"])
        self.refused("sheet", "fx.yaml", "-o", "fx.png", "--size", "3x3", saying="fx.json", code=4,
                     preexec_fn=limit_files_to(sizes["fx.png"] + 200))

    def test_a_full_standard_output(self):
        with open("/dev/full", "w") as full:
            for command in [["inspect", "fx.yaml"], ["schema"], ["check", "fx.yaml", "--json"]]:
                self.refused(*command, saying="No space left", code=4, stdout=full)

    def test_something_else_is_in_the_way(self):
        self.refused("fx.yaml", "-o", "dot.png/out/", saying="cannot write", code=4)
        (self.dir / "out/fx_0000.png").mkdir(parents=True)
        self.refused("fx.yaml", "-o", "out/", "--frames", 0, saying="it is a folder", code=4)
