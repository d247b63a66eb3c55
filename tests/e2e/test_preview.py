"""What `pfxrender preview` puts in its page. tests/engines/preview.test.js plays it."""

import base64
import io
import json
import re

from support import ROOT, ProgramTest, pixels

SCENE = """
    size: [32, 24]
    fps: 10
    duration: 1
    color_space: linear
    emitters:
      - {name: a, rate: 20, color: "#ff800080", size: 1}
      - {name: "<!--<script>", bursts: [{time: 0.3, count: 5}], life: 0.4, blend: additive}
"""


def preview_data(page):
    return json.loads(re.search(r"<script>receivePreview\((.*)\);</script>", page.read_text())[1])


class PreviewTest(ProgramTest):
    def test_holds_the_frames_of_render_and_the_counts_of_inspect(self):
        self.write("fx.yaml", SCENE)
        self.assertEqual(self.pfx("preview", "fx.yaml").stdout, "fx.preview.html\n")
        self.assertEqual(list(self.files()), ["fx.preview.html", "fx.yaml"])
        [clip] = preview_data(self.dir / "fx.preview.html")["clips"]

        self.pfx("fx.yaml", "-o", "out/", "--target-space", "srgb")
        self.assertEqual(clip["frames"], list(range(10)))
        for frame, [image] in enumerate(clip["images"]):
            shown = pixels(io.BytesIO(base64.b64decode(image, validate=True)))
            self.assertTrue((shown == self.pixels(f"out/fx_{frame:04}.png")).all())

        states = [json.loads(line) for line in self.pfx("inspect", "fx.yaml").stdout.splitlines()]
        self.assertEqual(clip["emitters"], [
            {"name": "a", "alive": [state["emitters"][0]["alive"] for state in states]},
            {"name": "<!--<script>", "alive": [0, 0, 0, 5, 5, 5, 5, 0, 0, 0]}])

    def test_plays_an_engine_s_effect_as_render_does(self):
        for name in "godot/flat3.tscn", "unity/burst.prefab":
            options = [ROOT / "tests/fuzz/corpus" / name, "--size", "32x32", "--frames", 5]
            self.pfx("preview", *options, "-o", "fx.html")
            self.pfx(*options, "-o", "fx.png", "--target-space", "srgb")
            [[image]] = preview_data(self.dir / "fx.html")["clips"][0]["images"]
            shown = pixels(io.BytesIO(base64.b64decode(image)))
            self.assertGreater(shown.sum(), 0)
            self.assertTrue((shown == self.pixels("fx.png")).all())

    def test_names_no_other_file_and_keeps_names_as_text(self):
        self.write("fx.yaml", SCENE)
        self.pfx("preview", "fx.yaml", "-o", "a b/")
        page = (self.dir / "a b/fx.preview.html").read_text()
        self.assertNotRegex(page, r"<[a-z]+ [^>]*\b(src|href)=(?!.data:)|https?:|<!--")
        self.assertEqual(page.count("<script>"), 3)

    def test_takes_options_and_variants(self):
        self.write("fx.yaml", SCENE + "    variants: {big: {emitters.a.size: 2}}\n")
        self.pfx("preview", "fx.yaml", "-o", "p.html", "--frames", "2-8x3", "--size", "16x12")
        self.assertEqual(
            [(clip["name"], clip["width"], clip["frames"], len(clip["images"]))
             for clip in preview_data(self.dir / "p.html")["clips"]],
            [("fx", 16, [2, 5, 8], 3), ("fx_big", 16, [2, 5, 8], 3)])

    def test_mistakes_write_nothing(self):
        self.write("bad.yaml", "emitters: [{lfe: 1}]")
        self.write("scene.html", "emitters: [{rate: 5}]")
        before = self.files()
        for arguments, message in [
                (["bad.yaml"], "bad.yaml:1:13: error"),
                (["."], "not a folder"),
                (["bad.yaml", "-o", "a.png"], "is an .html file"),
                (["scene.html", "-o", "scene.html"], "would replace an input"),
                (["scene.html", "-o", "scene.html", "--watch"], "would replace an input")]:
            self.assertIn(message, self.pfx("preview", *arguments, code=2).stderr)
        self.assertEqual(self.files(), before)
