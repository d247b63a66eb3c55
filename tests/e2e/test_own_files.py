"""A file that the command line did not name is replaced only if pfxrender wrote it."""

import io
import json
import os
import re
import subprocess
import time

from PIL import Image

from support import PROGRAM, ProgramTest, temporary_files_in

FIRE = "size: [24, 24]\nfps: 6\nduration: 1\nloop: true\nemitters: [{rate: 9, life: 0.5}]\n"
GAS = ("size: [16, 16]\nfps: 6\nduration: 0.5\n"
       "volumes: [{size: 3, resolution: 8, edge_fade: 0.1,"
       " sources: [{shape: sphere, smoke: 1}]}]\n")
META = ["--meta", "json,aseprite,godot,libgdx,sparrow,css"]
PAGES = ["--pack", "--max-size", 28, "--fit"]
# Each command, and the files that it names.
COMMANDS = [
    (["sheet", "fire.yaml", "-o", "out/fire.png", *META, "--pass", "color,normal"], ["fire.png"]),
    (["sheet", "fire.yaml", "-o", "out/fire.png", *PAGES, "--meta", "json,sparrow"], ["fire.png"]),
    (["sheet", "fire.yaml", "-o", "out/fire.exr", "--alpha", "split"], []),
    (["sheet", "fire.yaml", "-o", "out/"], []),
    (["sheet", "fire.yaml", "-o", "out/{name}.png", "--meta", "none"], []),
    (["fire.yaml", "-o", "out/", "--frames", 1], []),
    (["fire.yaml", "-o", "out/f_#.tga", "--frames", 1, "--pass", "color,depth"], ["f_1.tga"]),
    (["fire.yaml", "-o", "out/{name}.jpg", "--frames", 1], []),
    (["gas.yaml", "-o", "out/{name}.vdb", "--frames", 1], []),
    *((["fire.yaml", "-o", f"out/{{name}}.{kind}"], [])
      for kind in ("apng", "gif", "webp", "mp4", "webm", "mov")),
    (["assemble", "frames", "-o", "out/fire.png"], ["fire.png"]),
    (["assemble", "frames", "-o", "out/{name}.gif"], []),
    (["preview", "fire.yaml", "-o", "out/"], []),
    (["test", "fire.yaml", "--golden", "out", "--update", "--set", "golden.frames=1"], []),
    (["compare", "frames", "frames", "--report", "out"], []),
]


def picture(kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(file, kind)
    return file.getvalue()


def games_own(name):
    """What a game might have under that name."""
    extension = name.rpartition(".")[2]
    texts = {
        "json": '{"frames": {}, "meta": {"app": "https://www.codeandweb.com/texturepacker"}}',
        "tres": '[gd_resource type="SpriteFrames" format=3]\n\n[resource]\n',
        "xml": '<?xml version="1.0" encoding="UTF-8"?>\n<TextureAtlas imagePath="fire.png">\n'
               '  <SubTexture name="fire_0000" x="0" y="0" width="8" height="8"/>\n</TextureAtlas>',
        "atlas": "fire.png\nsize:8,8\nfilter:Linear,Linear\nfire\nindex:0\nbounds:0,0,8,8\n\n\n",
        "css": '@charset "UTF-8";\nbody { margin: 0; }\n', "html": "<!doctype html><title>Game"}
    kinds = {"png": "PNG", "apng": "PNG", "tga": "TGA", "jpg": "JPEG", "gif": "GIF", "webp": "WEBP"}
    if extension in kinds:
        return picture(kinds[extension])
    return texts.get(extension, "mine").encode()


class OwnFilesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("fire.yaml", FIRE)
        self.write("gas.yaml", GAS)

    def sheet(self, *options, **more):
        return self.pfx("sheet", "fire.yaml", "-o", "out/fire.png", *options, **more)

    def clear(self):
        for name in self.files("out"):
            (self.dir / "out" / name).unlink()


class SideFiles(OwnFilesTest):
    def test_each_side_file_of_each_command_is_replaced_only_if_it_is_ours(self):
        self.pfx("fire.yaml", "-o", "frames/")
        for command, named in COMMANDS:
            self.clear()
            self.pfx(*command)
            made = self.files("out")
            self.pfx(*command)
            for name in [name for name in made if not re.search(r"-[2-9]\.", name)]:
                with self.subTest(command=command, name=name):
                    self.clear()
                    self.write(f"out/{name}", games_own(name))
                    if name not in named:
                        said = self.pfx(*command, code=2).stderr
                        self.assertIn(f"out/{name}: error: pfxrender did not write", said)
                        self.assertEqual(self.files("out"), {name: games_own(name)})
                    self.pfx(*command, *["--force"] * (name not in named))
                    self.assertEqual(self.files("out").keys(), made.keys())
                    self.assertNotEqual(self.files("out")[name], games_own(name))

    def test_the_refusal_comes_before_any_drawing_and_force_spares_an_input(self):
        self.write("out/fire.json", games_own("fire.json"))
        self.sheet(code=2, env={"__EGL_VENDOR_LIBRARY_FILENAMES": "/none"})
        self.write("out/fire_normal.png", picture())
        said = self.sheet("--force", "--pass", "color,normal", "--set",
                          "emitters.0.texture=out/fire_normal.png", code=2).stderr
        self.assertIn("would replace an input", said)

    def test_a_heat_map_and_a_watched_preview_s_scripts(self):
        self.pfx("fire.yaml", "-o", "a/", "--frames", 1)
        self.pfx("fire.yaml", "-o", "b/", "--frames", 1, "--seed", 1)
        for _ in range(2):
            self.pfx("compare", "a", "b", "--diff", "heat", code=1)
        self.write("heat/fire_0001.png", picture())
        self.pfx("compare", "a", "b", "--diff", "heat", code=2)
        self.write("page.html.status.js", "let mine;")
        self.pfx("preview", "fire.yaml", "-o", "page.html", "--watch", code=2)
        self.assertEqual((self.dir / "page.html.status.js").read_text(), "let mine;")
        self.assertEqual(self.files("heat"), {"fire_0001.png": picture()})

    def test_our_files_are_still_ours_with_windows_line_endings(self):
        self.sheet(*META)
        made = self.files("out")
        for name in made.keys() - {"fire.png"}:
            self.write(f"out/{name}", made[name].replace(b"\n", b"\r\n"))
        self.sheet(*META)
        self.assertEqual(self.files("out"), made)

    def test_what_godot_added_is_kept(self):
        self.sheet("--meta", "godot")
        plain = (self.dir / "out/fire.tres").read_text()
        saved = plain.replace("format=3]", 'format=3 uid="uid://bq7fire"]').replace(
            'path="fire.png"', 'uid="uid://c2page" path="res://out/fire.png"')
        self.write("out/fire.tres", saved)
        self.sheet("--meta", "godot")
        self.assertEqual((self.dir / "out/fire.tres").read_text(), saved.replace("res://out/", ""))
        self.write("out/fire.tres", saved.replace(
            "[resource]", '[sub_resource type="AtlasTexture" id="AtlasTexture_x3k1p"]\n[resource]'))
        self.sheet("--meta", "godot", code=2)  # someone has added a frame

    def test_metadata_that_someone_edited_is_kept(self):
        self.sheet("--meta", "json,godot")
        for name, old, new in [("fire.json", '"meta": {', '"meta": {"damage": 12,'),
                               ("fire.json", '"loop": true', '"loop": false'),
                               ("fire.tres", '"loop": true', '"loop": false'),
                               ("fire.tres", '"speed": ', '"speed": 1'),
                               ("fire.tres", "[resource]", "[resource]\nmetadata/damage = 12")]:
            plain = (self.dir / "out" / name).read_text()
            self.write(f"out/{name}", plain.replace(old, new))
            self.assertIn("edited since", self.sheet("--meta", "json,godot", code=2).stderr)
            self.write(f"out/{name}", plain.replace(".000000\n", ".0\n").replace("\n  ", "\n\t"))
            self.sheet("--meta", "json,godot")

    def test_a_page_does_not_replace_another_sheet(self):
        self.pfx("sheet", "fire.yaml", "-o", "out/fire-1.png")
        before = self.files("out")
        self.assertIn("another sheet", self.sheet(*PAGES, code=2).stderr)
        self.assertEqual(self.files("out"), before)
        self.sheet(*PAGES, "--force")
        self.sheet(*PAGES)


class StalePages(OwnFilesTest):
    def test_pages_that_the_sheet_no_longer_has_go_and_nothing_else(self):
        for meta in "json,sparrow", "none":
            self.clear()
            options = ["--meta", meta, "--pass", "color,normal"]
            self.sheet(*options)
            one_page = self.files("out")
            self.sheet(*options, *PAGES)
            self.assertIn("fire_normal-4.png", self.files("out"))
            (self.dir / "out/fire-1.png").unlink()
            self.write("out/fire-2.png", picture())
            self.pfx("sheet", "fire.yaml", "-o", "out/fire-3.png", "--meta", "none")
            self.write("out/fire-4.png.import", "[remap]")
            self.sheet(*options)
            left = {name for name in self.files("out").keys() - one_page.keys()
                    if name.endswith((".png", ".import")) or "-4" in name}
            self.assertEqual(left, {"fire-2.png", "fire-3.png", "fire-4.png.import"})

    def test_a_failed_bake_removes_none(self):
        self.sheet(*PAGES)
        before = self.files("out")
        self.sheet("--strict", "--set", "emitters.0.size=9", code=2)
        self.assertEqual(self.files("out"), before)


class TemporaryFiles(OwnFilesTest):
    def test_a_later_run_clears_what_a_killed_one_left_and_nothing_else(self):
        self.write("loop.yaml", GAS.replace("0.5", "9").replace("8", "40") + "loop: true")
        mine = self.write("tmp/pfxrender-source/main.cpp", "mine")
        env = temporary_files_in(self.dir / "tmp")
        process = subprocess.Popen([PROGRAM, "loop.yaml", "-o", "out/", "-q"], cwd=self.dir,
                                   env={**os.environ, **env})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        while process.poll() is None and not any(self.dir.glob("tmp/*/*.gas")):
            time.sleep(0.01)
        self.pfx("check", "fire.yaml", env=env)
        self.assertTrue(any(self.dir.glob("tmp/*/*.gas")), "a living run's files must stay")
        process.kill()
        process.wait()
        self.pfx("check", "fire.yaml", env=env)
        self.assertEqual(list((self.dir / "tmp").iterdir()), [mine.parent])
        self.assertTrue(mine.exists())


class TroubledCache(OwnFilesTest):
    def test_a_cache_that_cannot_be_written_stops_nothing(self):
        self.write("file", "a folder cannot be made below this")
        self.write("gas.yaml", GAS + "emitters: [{rate: 9, forces: [{type: gas}]}]")
        self.pfx("gas.yaml", "-o", "fresh/", "--fit")
        result = self.pfx("gas.yaml", "-o", "out/", "--fit", "--cache", "file/cache", "--strict")
        self.assertEqual(result.stderr.count("note: the cache 'file/cache' could not keep"), 1)
        self.assertEqual(self.files("out"), self.files("fresh"))

    def test_a_warm_cache_changes_no_warning_and_no_exit_code(self):
        self.write("gas.yaml", "size: [16, 16]\nfps: 6\nduration: 1\nvolumes: [{resolution: 8, "
                               "size: 3, "
                               "sources: [{shape: {type: box, size: 9}, smoke: 1, start: 0.2}]}]")
        self.write("spawn.yaml", FIRE.replace("[{", "[{name: b}, {name: a, sub_emitters: "
                                              "[{emitter: b, event: birth, count: 9}], "))
        for scene, options in [("gas.yaml", ["--frames", "4-5", "--strict"]),
                               ("spawn.yaml", ["--limit", "particles=40"])]:
            self.pfx(scene, "-o", "out/", "--cache", "cache")
            fresh, warm = (json.loads(self.pfx(scene, "-o", "out/", "--json", *options, *cache,
                                               code=2).stdout)["problems"]
                           for cache in ([], ["--cache", "cache"]))
            self.assertEqual(warm, fresh)
