"""Each limit of docs/limits.md is a located refusal in little memory; degenerate values behave."""

import json
import math
import re
import resource
import struct
import zlib

from support import ProgramTest


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))


def cascade(levels, link, each=""):
    """Emitters of which each gives birth in the next."""
    return "emitters:\n" + "".join(
        f"- {{name: e{i}, rate: {10 if i == 0 else 0}, {each}"
        + (f"sub_emitters: [{{emitter: e{i + 1}, {link}}}]" if i < levels else "") + "}\n"
        for i in range(levels + 1))


def png_header(width, height):
    """A PNG that claims a size and has no pixels."""
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0),
              b"IDAT" + zlib.compress(b""), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)


class Refusals(ProgramTest):
    def refuses(self, scene, *words):
        """The first error must be located in a scene file, and hold all the words."""
        with self.subTest(scene[:120]):
            self.write("fx.yaml", scene)
            stderr = self.pfx("fx.yaml", "-o", "out/", code=2, preexec_fn=cap_memory).stderr
            message = re.search(r"^\w+\.yaml[:\d]*: error: (.*)", stderr, re.MULTILINE)
            self.assertTrue(message, stderr)
            for word in words:
                self.assertIn(word, message[1])

    def test_numbers(self):
        self.refuses("emitters: [{rate: 1e12}]", "'rate'", "at most 1000000000")
        for text in [".nan", ".inf", "-.inf", "nan", "1e999"]:
            self.refuses(f"emitters: [{{rate: 1, speed: {text}}}]", "'speed'")

    def test_frames_and_ticks(self):
        steady = "\nemitters: [{rate: 1}]"
        self.refuses("duration: 1e9" + steady, "'duration'", "--limit frames")
        self.refuses("duration: 1000\ntick_rate: 1e5" + steady, "'tick_rate'", "--limit ticks")
        self.refuses("prewarm: 1e9" + steady, "'prewarm'", "--limit ticks")
        self.refuses("emitters: [{rate: 1, start: -1e9}]", "'start'", "--limit ticks")
        for setting in ["loop: true", "prewarm: auto"]:
            self.refuses(setting + "\nemitters: [{rate: 1, life: 1e9}]", "'life'", "--limit ticks")
        self.refuses("loop: true\nemitters: [{rate: 1, trail: {duration: 1e9}}]", "'trail'")
        for life in ["5e4", "1e9"]:
            self.refuses(f"duration: auto\nemitters: [{{bursts: [{{count: 9999}}], life: {life}}}]",
                         "--limit")
        self.refuses("duration: auto" + steady, "'duration: auto'", "for ever")
        self.refuses("duration: 3000\nmotion_blur: {rate: 1e4}\nemitters: [{rate: 1, blur: true}]",
                     "'rate' in motion_blur", "--limit ticks")

    def test_particles_and_births(self):
        for field, more in [
            ("rate", "1e9"), ("rate", "{keys: {0: 0, 1: 1e9}}"), ("rate", "1e9, max_particles: 9"),
            ("rate", "1e6, trail: {duration: 1}"), ("spawn_interval", "1e-300"),
            ("bursts", "[{count: 1e9}]"), ("bursts", "[{count: 1, interval: 1e-300}]"),
            ("rate_over_distance", "1e9, position: {keys: {0: [0, 0], 1: [1e9, 0]}}"),
        ]:
            self.refuses(f"emitters: [{{{field}: {more}}}]", f"'{field}'", "--limit particles")
        self.refuses("duration: 2000\nemitters: [{rate: 1e6}]", "'rate'", "--limit births")

    def test_cascades(self):
        for scene in [
            cascade(8, "event: birth, count: 100"),
            cascade(8, "event: death, count: 100", "life: 0, "),
            cascade(25, "event: path, count: 2"),
            cascade(1, "event: path, rate: 1e9, probability: 0"),
            # No estimate can foresee this one.
            cascade(12, "event: collision, count: 300", "gravity: [0, -50, 0], collision: {}, ")
            + "objects: [{type: plane, size: 100, position: [0, -0.1, 0]}]",
        ]:
            self.refuses(scene, "'sub_emitters'", "--limit")
        self.refuses(cascade(33, "event: death"), "sub-emitters", "limit of 32")
        self.refuses("emitters: [{name: a, rate: 1, sub_emitters: [{emitter: a}]}]", "a -> a")

    def test_pictures(self):
        self.refuses("size: [16384, 16384]", "'size'", "--limit pixels")
        self.refuses("size: [16385, 1]", "'size'", "16384")
        self.refuses("size: [4096, 4096]\npost: {supersample: 4}", "'supersample'", "--limit")
        self.refuses("size: [16384, 1]\npost: {supersample: 2}", "'supersample'", "16384")
        self.write("huge.png", png_header(8193, 8193))
        self.refuses("emitters: [{rate: 1, texture: huge.png}]", "huge.png", "8192")
        with open(self.dir / "long.png", "wb") as file:
            file.truncate(3 << 30)
        self.refuses("emitters: [{rate: 1, texture: long.png}]", "long.png", str(256 << 20))

    def test_documents(self):
        self.refuses("#" * (1 << 20) + "\n{}", str(1 << 20))
        self.refuses("emitters: " + "[" * 100_000, "nested", "64")
        self.refuses("a0: &a0 [0, 0]\n" + "".join(
            f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)), "aliases", "200000")
        self.refuses("emitters: &a [*a]", "alias")
        self.refuses(f"emitters: [{{size_over_life: {[1] * 4097}}}]", "'size_over_life'", "4096")
        self.refuses(json.dumps({"variants": {f"v{i}": {"seed": i} for i in range(257)}}),
                     "'variants'", "256")

    def test_includes(self):
        def include(count, file):
            return json.dumps({"effects": [{"name": f"n{i}", "file": file} for i in range(count)]})

        self.refuses(include(1, "fx.yaml"), "fx.yaml -> fx.yaml")
        for level in range(17):
            self.write(f"deep{level}.yaml", include(1, f"deep{level + 1}.yaml"))
        self.write("deep17.yaml", "{}")
        self.refuses(include(1, "deep0.yaml"), "'effects'", "limit of 16")
        for level in range(9):
            self.write(f"wide{level}.yaml", include(10, f"wide{level + 1}.yaml"))
        self.write("wide9.yaml", "{}")
        self.refuses(include(10, "wide0.yaml"), "'effects'", "limit of 10000")


class LimitOption(ProgramTest):
    def test_it_moves_each_limit(self):
        self.write("fx.yaml", "size: [10, 10]\nemitters: [{rate: 50}]")
        for name, enough in {"frames": 60, "ticks": 250, "births": 110, "particles": 55,
                             "pixels": 100}.items():
            self.pfx("check", "fx.yaml", "--limit", f"{name}={enough}")
            result = self.pfx("check", "fx.yaml", "--limit", f"{name}={enough * 0.8}", code=2)
            self.assertIn(f"--limit {name}=N", result.stderr)

    def test_it_raises_a_limit_past_its_default(self):
        self.write("fx.yaml", "duration: 4000\nemitters: [{rate: 50}]")
        self.pfx("inspect", "fx.yaml", "--frames", 0, code=2)
        self.pfx("inspect", "fx.yaml", "--frames", 0, "--limit", "frames=120000")

    def test_bad_values(self):
        self.write("fx.yaml", "emitters: [{rate: 50}]")
        for text in ["frames", "frames=0", "frames=1e10", "frames=nan", "speed=3", "=1"]:
            result = self.pfx("check", "fx.yaml", "--limit", text, code=2)
            self.assertIn("--limit takes", result.stderr)


class DegenerateValues(ProgramTest):
    DOT = "bursts: [{count: 1}], speed: 0, size: 1, texture: 'builtin:square'"

    def picture(self, scene):
        """The first frame's red. One NaN would spread through the bloom to all of it."""
        self.write("fx.yaml", "size: [32, 32]\nbackground: '#400'\npost: {bloom: 0.01}\n" + scene)
        self.pfx("fx.yaml", "-o", "fx.png", "--frames", 0)
        return self.pixels("fx.png")[..., 0]

    def test_zero_life_size_or_scale_draws_nothing(self):
        for fields in ["life: 0", "size: 0", "aspect: 0", "scale: 0", "size_over_life: [0, 0]",
                       "size: 0, mesh: 'builtin:box', lit: true", "life: 0, trail: {}"]:
            red = self.picture(f"prewarm: 0.5\nemitters: [{{rate: 60, {fields}}}]")
            self.assertEqual(set(red.flat), {0x44}, fields)

    def test_a_camera_on_its_target_looks_along_minus_z(self):
        dot = f"\nemitters: [{{{self.DOT}}}]"
        on_target = self.picture("camera: {position: [0, 0, 3], target: [0, 0, 3]}" + dot)
        ahead = self.picture("camera: {position: [0, 0, 3], target: [0, 0, 0]}" + dot)
        self.assertEqual(ahead.max(), 255)
        self.assertEqual(on_target.tolist(), ahead.tolist())

    def test_a_camera_may_look_straight_down_or_up(self):
        for height in [2, -2]:
            red = self.picture(f"camera: {{position: [0, {height}, 0], target: [0, 0, 0], fov: 90}}"
                               f"\nemitters: [{{{self.DOT}}}]")
            self.assertEqual((red == 255).sum(), 8 * 8)  # one unit of the four in view

    def test_a_particle_at_the_camera_or_a_light(self):
        red = self.picture(f"""
camera: {{position: [0, 0, 3], target: [0, 0, 0]}}
lights: [{{type: point, position: [0, 0, 0]}}, {{type: ambient}}]
emitters:
  - {{name: at_camera, {self.DOT}, position: [0, 0, 3], billboard: upright}}
  - {{name: at_light, {self.DOT}, lit: true, billboard: velocity, stretch: 1}}""")
        self.assertEqual(red[16, 16], 255)
        self.assertGreaterEqual(red.min(), 0x44)

    def test_a_particle_at_a_force_s_centre_stays_there(self):
        for force in ["attractor", "radial", "tangential", "vortex", "orbit", "steer", "veer",
                      "speed_limit"]:
            self.write("fx.yaml", f"emitters: [{{{self.DOT}, forces: [{{type: {force}, "
                                  "strength: 5}]}]")
            frame = json.loads(self.pfx("inspect", "fx.yaml", "--frames=20", "--particles").stdout)
            [particle] = frame["emitters"][0]["particles"]
            self.assertEqual(math.hypot(*particle["position"], *particle["velocity"]), 0, force)
