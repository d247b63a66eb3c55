"""The import command, and effects given where a scene is, as users' files come."""

import base64
import gzip
import io
import os
import plistlib
import re
import zlib
from pathlib import Path

from PIL import Image

from support import ProgramTest

EFFECTS = {path.name: path.read_text() for path in (Path(__file__).parent / "effects").iterdir()}
WITH_PLIST = os.environ.get("PFX_WITH_PLIST", "1") == "1"
WITH_TIFF = os.environ.get("PFX_WITH_TIFF", "1") == "1"


def dot():
    """No two rows alike, and faint pixels whose colour premultiplying would lose."""
    image = Image.new("RGBA", (8, 6))
    image.putdata([(250 - y, 200 + x, 99, 1 + 5 * (8 * y + x)) for y in range(6) for x in range(8)])
    return image


def encoded(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def whirl(fmt=plistlib.FMT_XML, **changes):
    return plistlib.dumps({**plistlib.loads(EFFECTS["whirl.plist"].encode()), **changes}, fmt=fmt)


class ImportTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("in/dot.png", encoded(dot(), "PNG"))

    def imported(self, name, content):
        """The files that an effect gives, and the warnings."""
        self.write(f"in/{name}", content)
        result = self.pfx("import", f"in/{name}", "-o", "out/scene.yaml", "--force")
        return self.files("out"), result.stderr

    def refused(self, name, content):
        self.write(f"in/{name}", content)
        message = self.pfx("import", f"in/{name}", "-o", "refused/scene.yaml", code=2).stderr
        self.assertFalse((self.dir / "refused").exists())
        return message

    def test_an_effect_and_its_yaml_give_the_same_pixels(self):
        for name, text in EFFECTS.items():
            self.assertEqual(self.imported(name, text)[1], "")
            for source, target in (f"in/{name}", "a.png"), ("out/scene.yaml", "b.png"):
                self.pfx(source, "-o", target, "--frames", 6, "--size", "48x48")
            self.assertGreater(self.pixels("a.png")[..., 3].max(), 64, name)
            self.assertEqual(self.pixels("a.png").tolist(), self.pixels("b.png").tolist(), name)

    def test_a_file_saved_another_way_gives_the_same_scene(self):
        def keys_in_capitals(text):
            keys = r'<key>\w+|</?\w+(?= \w+=")(?<!plist)| (?:value|red|x)=|"\w+":|^\w+: |^- .* -$'
            return re.sub(keys, lambda key: key[0].upper().replace("<KEY>", "<key>"), text,
                          flags=re.MULTILINE)

        for name, text in EFFECTS.items():
            is_json = name.endswith(".json")
            path = r"C:\\Users\\Zoë\\DOT.PNG" if is_json else r"C:\Users\Zoë\DOT.PNG"
            variants = {
                "CRLF": text.replace("\n", "\r\n").encode(),
                "BOM": text.encode("utf-8-sig"),
                "UTF-16": text.encode("utf-16"),
                "UTF-16, big end first": ("\ufeff" + text).encode("utf-16-be"),
                "UTF-32": text.encode("utf-32"),
                "CR": text.replace("\n", "\r").encode(),
                "Windows-1252": text.replace("dot.png", path).encode("cp1252"),
                "capitals": keys_in_capitals(text),
                "Windows path": text.replace("dot.png", path),
                "decimal comma": text if is_json else re.sub(r"(?<=\d)\.(?=\d)", ",", text),
            }
            expected = self.imported(name, text)
            for how, variant in variants.items():
                with self.subTest(name=name, how=how):
                    self.assertEqual(self.imported("no extension", variant), expected)

    def test_a_binary_property_list_is_read_as_its_xml(self):
        data = {"textureFileName": "", "textureImageData": encoded(dot(), "PNG"), "angle": -20}
        binary = whirl(plistlib.FMT_BINARY, **data)
        if WITH_PLIST:
            self.assertEqual(self.imported("a.plist", binary),
                             self.imported("b.plist", whirl(**data)))
            self.assertIn("cut short", self.refused("a.plist", binary[:-9]))
        else:
            self.assertIn("built without libplist", self.refused("a.plist", binary))

    def test_embedded_images_keep_every_pixel(self):
        for kind, options in ("PNG", {}), ("TIFF", {}), ("TIFF", {"compression": "tiff_lzw"}):
            for pack in gzip.compress, zlib.compress, bytes:
                data = base64.encodebytes(pack(encoded(dot(), kind, **options))).decode()
                files, warnings = self.imported(
                    "a.plist", whirl(textureFileName="gone.png", textureImageData=data))
                if kind == "TIFF" and not WITH_TIFF:
                    self.assertIn("built without libtiff", warnings)
                    continue
                self.assertEqual(warnings, "")
                self.assertEqual(Image.open(io.BytesIO(files["scene_texture.png"])).tobytes(),
                                 dot().tobytes())

    def test_a_missing_or_damaged_texture_is_a_warning(self):
        self.write("in/broken.png", encoded(dot(), "PNG")[:50])
        damaged = [gzip.compress(encoded(dot(), "PNG"))[:-20], encoded(dot(), "TIFF")[:-40], "?!"]
        for name, data in [("gone.png", ""), ("broken.png", ""), *(("", d) for d in damaged)]:
            files, warnings = self.imported(
                "a.plist", whirl(textureFileName=name, textureImageData=data))
            self.assertEqual(list(files), ["scene.yaml"])
            self.assertIn("builtin:soft stands in", warnings)

    def test_data_that_inflates_past_the_limit_is_an_error(self):
        bomb = whirl(textureFileName="", textureImageData=gzip.compress(bytes(65 << 20), 1))
        self.assertRegex(self.refused("a.plist", bomb),
                         r"a.plist:\d+:\d+: error: 'textureImageData' inflates past the limit")

    def test_a_truncated_file_gets_a_located_error(self):
        for name, text in EFFECTS.items():
            for tenths in range(10):
                self.assertRegex(self.refused(name, text[:len(text) * tenths // 10]),
                                 rf"{name}:\d+:\d+: error: ")

    def test_a_wrong_type_is_named_where_it_stands(self):
        for name, good, bad, expected in [
            ("whirl.plist", "<real>0.5</real>", "<array/>", "11:3: error: 'particleLifespan' must"),
            ("whirl.plist", "<integer>1<", "<integer>2<", "13:3: error: 'emitterType' must be 0"),
            ("torch.pex", '"70"', '"fast"', "10:3: error: 'speed' must be a number, not 'fast'"),
            ("torch.pex", '"70"', '"1e30"', "10:3: error: 'speed' must be a number within"),
            ("torch.pex", '"0.6"', '"153"', "13:3: error: 'startColorGreen' is, with its"),
            ("spray.p", "max: 80", "max: NaN", "9:1: error: 'Count.max' must be a number"),
            ("spray.p", "max: 80\n", "", "7:1: error: 'Count.max' is missing"),
            ("puff.json", "0.02", "[1]", "3:3: error: 'frequency' must be a number, not a list"),
            ("puff.json", "#c0a0ff", "lilac", "8:40: error: 'behaviors[2].config.color' must"),
        ]:
            self.assertIn(f"{name}:{expected}",
                          self.refused(name, EFFECTS[name].replace(good, bad, 1)))

    def test_names_in_the_file_do_not_decide_what_is_written(self):
        self.write("in/a.plist", whirl(textureFileName="../../elsewhere.png",
                                       textureImageData=encoded(dot(), "PNG")))
        before = set(self.files())
        written = self.json("import", "in/a.plist", "-o", "deep/er/it's #1.yaml")["files"]
        self.assertEqual(written, ["deep/er/it's #1_texture.png", "deep/er/it's #1.yaml"])
        self.assertEqual(set(self.files()) - before, set(written))
        self.pfx("check", written[1])

    def test_a_texture_is_named_after_its_source_in_safe_letters(self):
        for source, expected in ("dot.png", "a_dot.png"), ("é #%d..png", "a_é___d_.png"):
            self.write(f"in/{source}", encoded(dot(), "PNG"))
            self.write("in/a.plist", whirl(textureFileName=f"../{source}"))
            written = self.json("import", "in/a.plist", "-o", "a.yaml", "--force")["files"]
            self.assertEqual(written, [expected, "a.yaml"])

    def test_a_folder_gives_a_scene_for_each_effect_in_the_same_tree(self):
        self.write("in/deep/torch.pex", EFFECTS["torch.pex"])
        self.write("in/deep/torch.plist", whirl())
        self.write("in/puff.json", EFFECTS["puff.json"])
        self.write("in/package.json", "{}")
        self.write("in/level.tscn", '[gd_scene format=3]\n[node name="A" type="Node2D"]\n')
        self.write("in/fx.tscn", '[gd_scene format=3]\n[node name="A" type="CPUParticles2D"]\n')
        self.write("in/bad.tscn", '[gd_scene format=3]\n[node name="A" type=')
        self.assertIn("bad.tscn:2:", self.pfx("import", "in", "-o", "out", code=2).stderr)
        self.assertEqual([name for name in self.files("out") if name.endswith(".yaml")],
                         ["deep/torch_pex.yaml", "deep/torch_plist.yaml", "fx.yaml", "puff.yaml"])
        self.pfx("check", "out")
        self.assertEqual(self.json("import", "in/fx.tscn", "-o", "one/")["files"], ["one/fx.yaml"])
        self.assertIn("a folder", self.pfx("import", "in", "-o", "a.yaml", code=2).stderr)
        self.assertIn("has no effect of", self.pfx("import", "out", "-o", "x", code=2).stderr)

    def test_a_second_import_names_only_what_was_edited(self):
        self.write("in/a.pex", EFFECTS["torch.pex"])
        for _ in range(2):
            self.pfx("import", "in/a.pex", "-o", "out/a.yaml")
        self.write("out/a.yaml", "mine")
        said = self.pfx("import", "in/a.pex", "-o", "out/a.yaml", code=2).stderr
        self.assertRegex(said, r"^out/a.yaml: error: [^\n]*edits of yours\n$")

    def test_a_link_in_the_way_is_not_written_through(self):
        self.write("in/a.pex", EFFECTS["torch.pex"])
        outside = self.write("outside.png", "mine")
        (self.dir / "in/a_dot.png").symlink_to(outside)
        self.pfx("import", "in/a.pex", "-o", "in/a.yaml", code=2)
        self.pfx("import", "--texture", "in/dot.png", "in/a.pex", "-o", "in/a.yaml", "--force")
        self.assertEqual(outside.read_text(), "mine")

    def test_nothing_is_replaced_without_force(self):
        self.write("in/a.pex", EFFECTS["torch.pex"])
        for name in "a.yaml", "a_dot.png":
            mine = self.write(f"out/{name}", "mine")
            result = self.pfx("import", "in/a.pex", "-o", "out/a.yaml", code=2)
            self.assertIn("--force", result.stderr)
            self.assertEqual(self.files("out"), {name: b"mine"})
            mine.unlink()
        self.pfx("in/a.pex", "-o", "in/dot.png", "--frames", 0, code=2)
        self.assertEqual(self.files("in")["dot.png"], encoded(dot(), "PNG"))

    def test_a_scene_written_as_json_is_not_taken_for_an_effect(self):
        self.write("scene.json", '{"emitters": [{"name": "lifetime", "rate": 5}]}')
        self.assertIn("no effect", self.pfx("check", "scene.json", "--y-axis", "up").stderr)
        self.pfx("import", "scene.json", "-o", "a.yaml", code=2)
