"""Arithmetic, and messages in the user's words."""

import math
import random
import re

import yaml

from support import ProgramTest


class Arithmetic(ProgramTest):
    def resolved(self, emitter, params="{r: 40, t: 0.25, half: $r / 2, r-x: 7, word: red}"):
        self.write("s.yaml", f"params: {params}\ndimensions: 2\nemitters:\n  - {emitter}\n")
        return yaml.safe_load(self.pfx("check", "s.yaml", "--print").stdout)["emitters"][0]

    def test_it_stands_wherever_a_number_does(self):
        emitter = self.resolved('{speed: -$r, size: $r * 2, rate: 0.1 * 30, life: [1/4, $t + 1], '
                                'bursts: [{count: "max($half, $r-x)"}], name: $r bill, '
                                'position: {keys: {0: [0, 0], $t * 2: [$r-1, cos(60)]}}}')
        self.assertEqual([emitter[key] for key in ("speed", "size", "rate", "life", "name")],
                         [-40, 80, 3, [0.25, 1.25], "$r bill"])
        self.assertEqual(emitter["bursts"], [{"count": 20}])
        x, y, *_ = emitter["position"]["keys"][0.5]
        self.assertEqual((x, round(y, 6)), (39, 0.5))

    def test_random_expressions_agree_with_python(self):
        chance = random.Random(3)

        def term(depth):
            if depth == 0:
                return chance.choice(["$r", "$t", "3", "0.7", "1e1"])
            a, b = term(depth - 1), term(chance.randrange(depth))
            return chance.choice([f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"({a}) / 8", f"-{a}",
                                  f"({a} - {b})", f"min({a}, {b})", f"sqrt(abs({a}))",
                                  f"pow({a}, 2) / 99"])

        texts = [f"({term(3)}) / 1000" for _ in range(60)]
        keys = {i: [text, 0] for i, text in enumerate(texts)}
        found = self.resolved(yaml.safe_dump({"rate": 1, "position": {"keys": keys}},
                                             default_flow_style=True, width=1e9))
        for text, value in zip(texts, found["position"]["keys"].values(), strict=True):
            expected = eval(text.replace("$", ""), {"r": 40, "t": 0.25, "sqrt": math.sqrt})
            self.assertAlmostEqual(value[0], expected, delta=abs(expected) * 1e-12, msg=text)

    def test_an_error_points_into_it(self):
        for text, column, message in [
                ("$r * $rr", 16, "no parameter is named 'rr'"),
                ("2 * $word", 15, "$word is not a number; on line 1 it is red"),
                ("$r / ($t - 0.25)", 14, "this divides by 0"),
                ("($r + 1", 11, "this '(' is not closed"),
                ("$r * tan(3)", 16, "there is no function 'tan'"),
                ("sqrt(-$r)", 11, "no finite value"),
                ("3-5", 11, "write a range as [A, B]"),
                ("(" * 99 + "$r", 43, "nested deeper")]:
            self.write("s.yaml",
                       f"params: {{r: 4, t: 0.25, word: red}}\nemitters:\n  - rate: {text}")
            self.assertRegex(self.pfx("check", "s.yaml", code=2).stderr,
                             f"s.yaml:3:{column}: .*{re.escape(message)}")

    def test_parameters_that_need_each_other_or_multiply_are_refused(self):
        many = ", ".join(f"p{i}: $p{i + 1} + $p{i + 1}" for i in range(25))
        for params, message in [("p0: $p1 + 1, p1: $p0 * 2", "stands for itself"),
                                (many + ", p25: 1", "more than the limit")]:
            self.write("s.yaml", f"params: {{{params}}}\nemitters: [{{rate: $p0}}]")
            self.assertIn(message, self.pfx("check", "s.yaml", code=2).stderr)


class StandardInput(ProgramTest):
    SCENE = "{size: 16x16, duration: 0.1, include: _part.yaml, emitters: [{rate: 90}]}"

    def test_a_scene_from_it_is_that_of_a_file_in_this_folder(self):
        self.write("_part.yaml", "background: navy")
        self.write("scene.yaml", self.SCENE)
        self.pfx("sheet", "scene.yaml", "-o", "file/")
        self.pfx("sheet", "-", "-o", "piped/", input=self.SCENE)
        self.assertTrue((self.pixels("piped/scene.png") == self.pixels("file/scene.png")).all())
        self.pfx("-", "-o", "frames/", input=self.SCENE)
        self.assertIn("scene_0002.png", self.files("frames"))

    def test_its_errors_are_located_and_it_has_a_limit(self):
        self.assertIn("<stdin>:2:1: error",
                      self.pfx("check", "-", input="fps: 9\nfsp: 9", code=2).stderr)
        self.assertIn("the limit", self.pfx("check", "-", input="#" * 2 ** 21, code=2).stderr)


class Messages(ProgramTest):
    def test_each_slip_has_its_cause_named(self):
        for lines, place, message in [
                ("    lifetime: 1", "4:5", "write 'life'"),
                ("    startColor: red", "4:5", "write 'color'"),
                ("    one_shot: true", "4:5", "'bursts: [{count: N}]'"),
                ("    blend: add", "4:12", "write 'additive'"),
                ("    texture: spark", "4:14", "write builtin:spark"),
                ("    mesh: shard", "4:11", "write builtin:shard"),
                (r'    texture: "C:\Users\me\a.png"', "4:14", "with / instead"),
                (r'    texture: "fx\new.png"', "4:14", "with / instead"),
                ("  life: 2", "4:3", "check the indent"),
                ("      life: 2", "4:11", "check the indent"),
                ("    life:2", "4:5", "space after the colon: 'life: 2'"),
                ("    life:2\n    size: 3", "4:9", "space after this colon"),
                ("    color: \u201c#ff8000\u201d", "4:12", "quotes are curly"),
                ("\u00a0" * 4 + "life: 2", "4:1", "no-break space"),
                ("    life: 2\u00a0", "4:11", "no-break space")]:
            with self.subTest(lines=lines):
                self.write("s.yaml", f"dimensions: 2\nemitters:\n  - rate: 20\n{lines}\n")
                said = self.pfx("check", "s.yaml", code=2).stderr.splitlines()[0]
                self.assertIn(f"s.yaml:{place}: error: ", said)
                self.assertIn(message, said)

    def test_pixel_numbers_need_two_dimensions(self):
        self.write("s.yaml", "emitters: [{rate: 20, size: 16, speed: 60}]")
        self.assertIn("'dimensions: 2'", self.pfx("check", "s.yaml").stderr)
        for meant in "dimensions=2", "camera.height=200":
            self.pfx("check", "s.yaml", "--strict", "--set", meant)

    def test_a_sheet_says_how_its_end_goes_wrong_and_a_still_has_none(self):
        for emitter, message, remedy in [
                ("bursts: [{count: 5}], life: 0.3", "frames of 's' are blank", "duration=auto"),
                ("rate: 20", "stops dead", "loop=true"),
                ("bursts: [{count: 5}], life: 3", "is cut off", "duration=auto")]:
            self.write("s.yaml", f"{{size: 32x32, emitters: [{{speed: 0, {emitter}}}]}}")
            self.assertIn(message, self.pfx("sheet", "s.yaml", "-o", "s.png").stderr)
            self.pfx("sheet", "s.yaml", "-o", "s.png", "--strict", "--set", remedy)
            self.pfx("sheet", "s.yaml", "-o", "s.png", "--strict", "--frames", 5)
