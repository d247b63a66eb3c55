"""Text as a texture and as a shape. Pillow, with its own layout, draws what is expected."""

import json
import shutil
from pathlib import Path

import numpy
from PIL import Image, ImageDraw, ImageFont
from support import ProgramTest

FONTS = Path("/usr/share/fonts/truetype/dejavu")
WIDTH, HEIGHT, SIZE = 480, 160, 48


def scene(texture, **emitter):
    return json.dumps({
        "size": [WIDTH, HEIGHT], "dimensions": 2, "duration": 0.04, "emitters": [
            {"bursts": [{"count": 1}], "speed": 0, "size": SIZE, "texture": texture, **emitter}]},
        ensure_ascii=False)


def expected(text, font="DejaVuSans-Bold.ttf", outline=0):
    """Its coverage, drawn four times as large so that hinting hardly counts."""
    image = Image.new("L", (4 * WIDTH, 4 * HEIGHT))
    ImageDraw.Draw(image).text(
        (2 * WIDTH, 2 * HEIGHT), text, 255, ImageFont.truetype(str(FONTS / font), 4 * SIZE), "mm",
        stroke_width=round(4 * SIZE * outline))
    return numpy.asarray(image.reduce(4)).astype(int)


class Text(ProgramTest):
    def draw(self, texture):
        self.pfx(self.write("a.yaml", scene(texture)), "-o", "a.png", "--strict")
        return self.pixels("a.png")

    def assert_alike(self, found, wanted):
        self.assertLess(abs(found - wanted).sum() / wanted.sum(), 0.14)

    def test_any_script_is_set_at_the_size_of_the_font(self):
        for text in ["7", "12800", "AVA To", "Удар! Ωμέγα", "e\u0301", "مرحبا",
                     "שלום 12 HP", "<b>&\"$"]:
            with self.subTest(text):
                self.assert_alike(self.draw({"text": text})[..., 3], expected(text))

    def test_an_outline_lies_round_the_letters(self):
        image = self.draw({"text": "B8", "outline": 0.125, "color": "red", "outline_color": "blue"})
        self.assert_alike(image[..., 3], expected("B8", outline=0.125))
        self.assert_alike(image[..., 0] * image[..., 3] // 255, expected("B8"))

    def test_a_font_is_a_file_beside_the_scene_and_an_input_of_it(self):
        shutil.copy(FONTS / "DejaVuSerif.ttf", self.dir / "my font.ttf")
        image = self.draw({"text": "Crit", "font": "my font.ttf"})
        self.assert_alike(image[..., 3], expected("Crit", "DejaVuSerif.ttf"))
        self.assertIn("my font.ttf", " ".join(self.json("a.yaml", "-o", "a.png")["inputs"]))
        shutil.copy(FONTS / "DejaVuSansMono.ttf", self.dir / "my font.ttf")
        self.assertEqual(self.json("a.yaml", "-o", "a.png", "--resume")["scenes"][0]["rendered"], 1)

    def test_one_scene_bakes_every_number(self):
        self.write("n.yaml", scene({"text": ["+", "$n"]})[:-1] + """,
            params: {n: 1}, matrix: {n: {a: {params.n: "007"}, b: {params.n: 250}}}}""")
        self.pfx("n.yaml", "-o", "out/")
        self.assert_alike(self.pixels("out/n_a_0000.png")[..., 3], expected("+007"))
        self.assert_alike(self.pixels("out/n_b_0000.png")[..., 3], expected("+250"))

    def test_a_parameter_among_words_is_its_text(self):
        for text, shown in [("$n/100 HP", "12/100 HP"), ("+$n! $5", "+12! $5"),
                            (["x", "$n * 2"], "x24")]:
            self.write("n.yaml", scene({"text": text})[:-1] + ", params: {n: 12}}")
            self.pfx("n.yaml", "-o", "n.png", "--strict")
            self.assert_alike(self.pixels("n.png")[..., 3], expected(shown))

    def test_particles_are_born_on_the_letters(self):
        self.write("a.yaml", scene("builtin:square", size=1, bursts=[{"count": 500}], shape={
            "type": "image", "image": {"text": "GO", "resolution": SIZE}}))
        particles = json.loads(self.pfx("inspect", "a.yaml", "--particles").stdout)[
            "emitters"][0]["particles"]
        ink = expected("GO")
        found = [ink[int(HEIGHT / 2 - y), int(WIDTH / 2 + x)]
                 for x, y, _ in (particle["position"] for particle in particles)]
        self.assertGreater(numpy.mean(numpy.array(found) > 0), 0.98)

    def test_what_cannot_be_drawn_is_refused_with_its_cause(self):
        whole = (FONTS / "DejaVuSerif.ttf").read_bytes()
        self.write("cut.ttf", whole[:len(whole) // 9])
        self.write("not.ttf", "hello")
        for texture, cause in [
                ({"text": "火"}, r"no '火' \(U\+706B\)"),
                ({"text": "a", "font": "none.ttf"}, "none.ttf"),
                ({"text": "a", "font": "not.ttf"}, "not a TrueType"),
                ({"text": "a", "font": "cut.ttf"}, "'font' is"),
                ({"text": "W" * 200}, "'resolution'"),
                ({"text": "i" * 5000}, "4000 bytes"), ({"text": "a", "colour": "red"}, "'color'")]:
            with self.subTest(cause):
                said = self.pfx("check", self.write("a.yaml", scene(texture)), code=2).stderr
                self.assertRegex(said, rf"a.yaml:1:\d+: error: .*{cause}")
