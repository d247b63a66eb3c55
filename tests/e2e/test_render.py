"""Rendering, as the command line shows it."""

import json
import os
import pty
import subprocess

import jsonschema
import numpy
import yaml

from support import HOST, PROGRAM, ROOT, ProgramTest, from_source_only, not_under

SQUARE = """
    size: [32, 32]
    dimensions: 2
    duration: 0.1
    emitters:
      - {name: tile, bursts: [{count: 1}], speed: 0, size: 16, texture: builtin:square,
         color: "#336699"}
"""


def box_of(image):
    """Left, top, right and bottom of what is not transparent."""
    rows, columns = numpy.nonzero(image[..., 3])
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


class Rendering(ProgramTest):
    def test_the_shortest_scene_is_visible(self):
        self.write("a.yaml", "emitters: [{rate: 50}]")
        self.pfx("a.yaml", "-o", "out")
        self.assertEqual(list(self.files("out")), [f"a_{n:04}.png" for n in range(60)])
        self.assertEqual(self.pixels("out/a_0059.png").shape, (256, 256, 4))
        self.assertGreater((self.pixels("out/a_0059.png")[..., 3] > 128).sum(), 500)

    def test_a_colour_comes_out_as_it_went_in(self):
        self.write("a.yaml", SQUARE)
        for space in ("srgb", "linear"):
            self.pfx("a.yaml", "-o", "a.png", "--frames", 0, "--set", f"color_space={space}")
            self.assertEqual(list(self.pixels("a.png")[16, 16]), [0x33, 0x66, 0x99, 255])
            self.assertEqual(box_of(self.pixels("a.png")), (8, 8, 24, 24))

    def test_size_scales_evenly_and_never_crops(self):
        self.write("a.yaml", SQUARE)
        self.pfx("a.yaml", "-o", "wide.png", "--frames", 0, "--size", "128x64")
        self.pfx("a.yaml", "-o", "tall.png", "--frames", 0, "--size", "16x64")
        self.assertEqual(box_of(self.pixels("wide.png")), (48, 16, 80, 48))
        self.assertEqual(box_of(self.pixels("tall.png")), (4, 28, 12, 36))

    def test_fire_has_94_particles_in_4_draws(self):
        scene = self.json(ROOT / "scenes/fire.yaml", "-o", "out/", "--size", "24x32")["scenes"][0]
        self.assertEqual((scene["peak_particles"], scene["peak_particle_draws"]), (94, 4))
        self.assertEqual(scene["files"][59], "out/fire_0059.png")

    def test_a_folder_gives_names_and_a_bad_scene_does_not_stop_the_others(self):
        self.write("fx/bad.yaml", "fps: fast")
        self.write("fx/_part.yaml", SQUARE)
        self.write("fx/sub/good.yml", SQUARE + "    variants: {red: {emitters.tile.color: red}}")
        result = self.pfx("fx", "-o", "out/", "--frames", 1, code=2)
        self.assertIn("fx/bad.yaml:1:6: error:", result.stderr)
        self.assertEqual(list(self.files("out")), ["sub/good_0001.png", "sub/good_red_0001.png"])
        self.assertEqual(list(self.pixels("out/sub/good_red_0001.png")[16, 16]), [255, 0, 0, 255])

    @not_under("wine", because="its command is for PowerShell")
    def test_a_scene_in_another_encoding_is_converted_by_the_command_in_its_message(self):
        """A name picks its random stream. The hash and picture are the Latin-1 file's."""
        text = "size: [32, 32]\nemitters: [{name: fumée, rate: 40, spread: 90}]  # é\n"
        for encoding in ["latin-1", "utf-16-le", "utf-16-be"]:
            with self.subTest(encoding):
                self.write("it's.yaml", text.encode(encoding))
                message = self.pfx("check", "it's.yaml", code=2).stderr
                self.assertIn("encoding is not UTF-8", message)
                self.assertRegex(message, "it's.yaml:(2:19|1:[12]): error")
                command = message.splitlines()[0].split("run: ")[1]
                subprocess.run(command, shell=True, cwd=self.dir, check=True)
                self.assertEqual((self.dir / "it's.yaml").read_text("utf-8"), text)
                line = json.loads(self.pfx("inspect", "it's.yaml", "--frames", 30).stdout)
                self.assertEqual(line["hash"], "81e15ffe0975be1d")
                self.pfx("it's.yaml", "-o", "a.png", "--frames", 30)  # as commit 207212c drew it
                error = self.pixels("a.png") - self.pixels(ROOT / "tests/e2e/released/latin1.png")
                self.assertLessEqual(abs(error).max(), 1)

    def test_stray_bytes_in_a_comment_are_harmless(self):
        self.write("a.yaml", "size: [16, 16]\nemitters: [{rate: 40}]\n")
        self.write("b.yaml", b"# \xff\xe9\nsize: [16, 16]  # \xe2\x82\nemitters: [{rate: 40}]\n")
        self.pfx("a.yaml", "b.yaml", "-o", "out/", "--frames", 9, "--strict")
        self.assertEqual(*self.files("out").values())

    def test_encodings_and_locales_change_nothing(self):
        text = "emitters:\n  - rate: 20.5  # café\n    size: 1.500\n"
        self.write("plain.yaml", text)
        self.write("bom.yaml", text.replace("\n", "\r\n").encode("utf-8-sig"))
        self.write("wide.yaml", text.encode("utf-16"))
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.dir / "comma"], check=True)
        comma = {"LOCPATH": str(self.dir), "LC_ALL": "comma"}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"],
                                                 env={**os.environ, **comma}), b",\n")
        self.pfx(".", "-o", "out/", "--frames", 9, env=comma)
        self.assertEqual(len(self.files("out")), 3)
        self.assertEqual(len(set(self.files("out").values())), 1)
        line = json.loads(
            self.pfx("inspect", "wide.yaml", "--frames", 0, "--particles", env=comma).stdout)
        self.assertEqual(line["emitters"][0]["particles"][0]["size"], 1.5)

    def test_bad_input_touches_no_output(self):
        self.write("a.yaml", SQUARE)
        self.write("broken.png", b"\x89PNG\r\n\x1a\nnot really")
        for arguments, message in (
                (["--set", "emitters.tile.texture=broken.png"], "broken.png"),
                (["--frames", "3"], "frames 0 to 2"),
                (["--size", "64"], "WxH"),
                (["--alpha", "strait"], "did you mean 'straight'"),
                (["--frame", "1"], "did you mean '--frames'"),
                (["-o", "out/still.png"], "--frames")):
            with self.subTest(arguments):
                result = self.pfx("a.yaml", "-o", "out/", *arguments, code=2)
                self.assertIn(message, result.stderr)
                self.assertFalse((self.dir / "out").exists())
        self.assertIn("did you mean 'sheet'", self.pfx("shet", "a.yaml", code=2).stderr)

    @from_source_only
    def test_without_gl_only_drawing_fails(self):
        self.write("a.yaml", SQUARE)
        no_gl = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(self.dir / "none.json")}
        for arguments in (["a.yaml", "-o", "out/"], ["doctor"]):
            self.assertIn("libegl-mesa0", self.pfx(*arguments, code=3, env=no_gl).stderr)
        self.assertFalse((self.dir / "out").exists())
        self.pfx("check", "a.yaml", env=no_gl)
        self.pfx("inspect", "a.yaml", env=no_gl)
        self.assertIn("test frame:  ok", self.pfx("doctor").stdout)

    def test_drivers_that_load_and_then_fail_are_each_named(self):
        """Beside an archive's Mesa, the system's is another, and the two cannot share a process."""
        self.write("a.yaml", SQUARE)
        result = self.pfx("a.yaml", "-o", "out/", code=3, env={"MESA_GL_VERSION_OVERRIDE": "2.1"})
        self.assertRegex(result.stderr, r"device \d: .*(3\.3|2\.1)")

    def test_a_full_stdout_is_an_output_error(self):
        self.write("a.yaml", SQUARE)
        with open("/dev/full", "w") as full:
            self.pfx("inspect", "a.yaml", stdout=full, code=4)

    def on_a_terminal(self, *arguments, **env):
        master, slave = pty.openpty()
        subprocess.run([PROGRAM, *arguments], cwd=self.dir, stderr=slave, stdout=subprocess.DEVNULL,
                       env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **env})
        os.write(slave, b".")
        text = os.read(master, 65536).decode()
        os.close(master)
        os.close(slave)
        return text

    def test_progress_and_colour_are_for_terminals(self):
        self.write("a.yaml", SQUARE)
        self.assertRegex(self.on_a_terminal("a.yaml", "-o", "out/"), r"\] 1/3 .* left")
        self.assertEqual(self.on_a_terminal("a.yaml", "-o", "out/", "-q"), ".")
        self.assertEqual(self.pfx("a.yaml", "-o", "out/").stderr, "")
        colour = r"\x1b\[[\d;]*m"
        self.assertRegex(self.on_a_terminal("check", "missing.yaml"), colour)
        # Wine's console adds codes of its own for the cursor.
        self.assertNotRegex(self.on_a_terminal("check", "missing.yaml", NO_COLOR="1"),
                            colour if HOST == "wine" else r"\x1b\[")


class Checking(ProgramTest):
    def test_what_is_surely_not_meant_is_a_warning(self):
        for scene, warning in (
                ("emitters: [{life: 1}]", "never emits"),
                ("emitters: [{rate: 9, position: [99, 0, 0]}]", "no particle is in view"),
                ("emitters: [{rate: 99, max_particles: 5}]", "starves"),
                ("emitters: [{rate: 9, blend: multiply}]", "behind it"),
                ("objects: [{type: box}]", "will be black")):
            with self.subTest(scene):
                self.write("a.yaml", scene)
                self.assertRegex(self.pfx("check", "a.yaml").stderr,
                                 r"a.yaml:1:\d+: warning: .*" + warning)
                problems = self.json("check", "a.yaml", "--strict", code=2)["problems"]
                self.assertIn(warning, problems[0]["message"])

    def test_the_gallery_has_no_warning(self):
        self.pfx("check", *sorted((ROOT / "scenes").glob("*.yaml")), "--strict")

    def test_an_independent_validator_agrees_with_the_schema(self):
        schema = json.loads(self.pfx("schema").stdout)
        jsonschema.Draft7Validator.check_schema(schema)
        validator = jsonschema.Draft7Validator(schema)

        def as_json(text):
            return json.loads(json.dumps(yaml.safe_load(text)))

        for path in (ROOT / "scenes").rglob("*.yaml"):
            with self.subTest(path.name):
                validator.validate(as_json(path.read_text()))
        for bad in ("fsp: 30", "fps: -1", "emitters: [{lfe: 1}]", "emitters: [{blend: aditive}]",
                    "emitters: [{shape: {radus: 1}}]", "emitters: [{gravity: 9.8}]",
                    "emitters: [{position: {kyes: {0: [0, 0]}}}]", "post: {bloom: {raduis: 1}}",
                    "emitters: [{color: gren}]", "emitters: [{texture: 'builtin:sprak'}]"):
            self.assertFalse(validator.is_valid(as_json(bad)), bad)

    def test_the_reference_is_that_of_the_program(self):
        self.assertEqual(self.pfx("schema", "--markdown").stdout,
                         (ROOT / "docs/scene-reference.md").read_text())
