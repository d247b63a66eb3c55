"""No option is dropped without a word, and what is told of a run is true."""

import json
import os
import pty
import re
import subprocess
import time

from support import PROGRAM, ROOT, ProgramTest

SCENE = {"size": [32, 32], "fps": 4, "duration": 1, "loop": True, "params": {"tint": "orange"},
         "post": {"palette": ["orange", "blue"], "hard_alpha": 0.2},
         "emitters": [{"rate": 9, "size": 1, "color": "$tint"}]}
# For each option a value, and what else it needs to show.
TRIED = {
    "--frames": "1", "--pass": "normal", "--directions": "2", "--size": "20x20",
    "--background": "navy", "--alpha": "premultiplied", "--target-space": "linear", "--fit": None,
    "--set": "emitters.0.size=2", "--param": "tint=blue", "--fps": "8", "--seed": "3",
    "--compression": "small", "--bit-depth": "16", "--indexed": None, "--shard": "1/2",
    "--grid": "3x1", "--padding": "2", "--extrude": "1", "--pot": None, "--pack": None,
    "--max-size": "9", "--meta": "css", "--seeds": "2", "--quality": "9", "--variant": "none",
    "--limit": "frames=1", "--texture": "a.png", "--y-axis": "up", "--clip": "none",
    "--cache": "out/cache", "--cache-size": "1", "--depfile": "out/a.d", "--depfile-target": "b",
    "--stats": None, "--json": None, "--quiet": None, "--texture-format": "plain",
    "--engine": "godot", "--corners": "5", "--fit-each-frame": None}
# These act only on what one plain bake does not have. Other tests cover each.
UNTRIED = {"--help", "--output", "--engine-effects", "--jobs", "--device", "--resume", "--watch",
           "--force", "--strict"}


class OptionsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.yaml", json.dumps(SCENE))


class Options(OptionsTest):
    def outcome(self, *arguments):
        subprocess.run(["rm", "-rf", self.dir / "out"], check=True)
        run = subprocess.run([PROGRAM, *arguments], cwd=self.dir, capture_output=True, text=True)
        made = {name: self.pixels(f"out/{name}").tobytes() + bytes([len(content) % 251])
                if name.endswith(".png") else content
                for name, content in self.files("out").items()}
        return re.sub(r"in [\d.]+ s", "", run.stdout), run.stderr, made

    def test_each_option_of_a_bake_changes_what_is_made_or_said(self):
        for command in "render", "sheet":
            names = set(re.findall(r"^  (?:-\w,)?(--[-a-z]+)", self.pfx(command, "--help").stdout,
                                   re.MULTILINE))
            self.assertGreater(len(names), 30)
            self.assertEqual(names - set(TRIED) - UNTRIED, set())
            line = [command, "a.yaml", "-o", "out/", "--set", "sheet.size=[24, 24]"]
            for name in names - UNTRIED:
                plain = line if name == "--indexed" else [*line, "--set", "post=null"]
                self.assertNotEqual(self.outcome(*plain, name, *filter(None, [TRIED[name]])),
                                    self.outcome(*plain), name)

    def test_a_list_that_is_given_again_grows(self):
        self.pfx("sheet", "a.yaml", "-o", "out/", "--pass", "color", "--pass", "normal,depth",
                 "--meta", "css", "--meta", "godot", "--frames", 0, "--frames", 2)
        self.assertEqual(set(self.files("out")),
                         {"a.css", "a.tres", *(f"a{name}.png{more}" for more in ("", ".import")
                                               for name in ("", "_normal", "_depth"))})
        self.assertEqual(self.pixels("out/a.png").size, 2 * 32 * 32 * 4)

    def test_a_value_that_is_lost_is_named_and_fails_a_strict_run(self):
        matrix = ["--set", "matrix={k: {a: {}, b: {params.tint: blue}}}", "--param", "tint=green"]
        for options, words in [
                (["-o", "out/", "--size", "8x8", "--size", "9x9"], "--size 8x8 has no effect"),
                (["-o", "out/", "--set", "seed=1", "--seed", 2], "a later option sets 'seed' too"),
                (["-o", "out/", *matrix, "--variant", "b"], "a variant sets 'params.tint'"),
                (["-o", "out/#.exr", "--alpha", "straight"], "--alpha has no effect on a .exr"),
                (["-o", "out/#.exr", "--bit-depth", 8], "--bit-depth 8 has no effect")]:
            self.assertIn(words, self.pfx("a.yaml", *options, "--strict", code=2).stderr)
            self.assertFalse((self.dir / "out").exists())
        self.pfx("a.yaml", "-o", "out/", *matrix, "--size", "8x8", "--size", "8x8", "--strict")

    def test_a_folder_names_the_effects_that_it_passes_over(self):
        corpus = ROOT / "tests/fuzz/corpus"
        effects = ["godot/solid4.tscn", "unity/burst.prefab", "pex/gravity.pex",
                   "plist/gravity.plist", "libgdx/ellipse.p", "pixi/older.json"]
        for name in effects:
            self.write(name, (corpus / name).read_bytes())
        self.write("package.json", '{"name": "game"}')
        self.write("menu.tscn", '[gd_scene format=3]\n[node name="Menu" type="Node2D"]\n')
        for command in ["check", ".", "--strict"], ["test", ".", "--golden", "golden", "--update"]:
            named = re.search("passed over: (.*); name them", self.pfx(*command).stderr).group(1)
            self.assertEqual(set(named.split(", ")), {f"./{name}" for name in effects})

    def test_a_placed_effect_says_what_it_leaves_behind(self):
        self.write("b.yaml", "effects: [{file: a.yaml}]")
        self.assertIn("leaves its 'post' behind", self.pfx("check", "b.yaml").stderr)
        self.pfx("check", "b.yaml", "--strict", "--set", "post={}")


class Reports(OptionsTest):
    def test_every_json_has_the_problems_that_check_has(self):
        self.pfx("a.yaml", "-o", "frames/")
        for change, code in ("emitters.0.stretch=1", 0), ("emitters.0.rat=1", 2):
            expected = self.json("check", "a.yaml", "--set", change, code=code)["problems"]
            self.assertEqual(len(expected), 1)
            for command in [["render", "-o", "out/"], ["sheet", "-o", "out/s.png", "--fit"],
                            ["test", "--golden", "golden", "--update"]]:
                told = self.json(*command, "a.yaml", "--set", change, code=code)
                self.assertEqual(told["problems"], expected, command)
        for command, code in [
                (["assemble", "frames", "-o", "a.gif"], 0),
                (["assemble", "none", "-o", "a.gif"], 2),
                (["compare", "frames", "frames"], 0), (["compare", "frames", "none"], 2),
                (["import", "a.yaml", "-o", "b.yaml"], 2), (["doctor"], 0),
                (["a.yaml", "-o", "a.yaml"], 2), (["a.yaml", "--no-such"], 2),
                (["a.yaml", "-o", "a.yaml/f_#.png"], 4)]:
            severities = [p["severity"] for p in self.json(*command, code=code)["problems"]]
            self.assertEqual(severities, ["error"] * (code > 0), command)

    def test_the_times_cover_the_whole_run_and_a_fit_shows_progress(self):
        self.write("slow.yaml", "size: [16, 16]\nduration: 3\nemitters: [{rate: 9000, size: 0.9}]")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        began = time.monotonic()
        run = subprocess.Popen(
            [PROGRAM, "sheet", "slow.yaml", "-o", "a.png", "--fit", "--frames", "9", "--seeds", "2",
             "--json"], cwd=self.dir, stdout=subprocess.PIPE, stderr=terminal,
            env={**os.environ, "TERM": "xterm"})
        os.close(terminal)
        shown = b""
        try:
            while part := os.read(screen, 4096):
                shown += part
        except OSError:  # the terminal has closed
            takes = json.loads(run.communicate()[0])["scenes"]
        whole = time.monotonic() - began
        self.assertIn(b"] fitting slow_seed", shown)
        told = sum(take["seconds"] for take in takes)
        self.assertLess(told, whole)
        # One frame of each take is drawn, and all of them several times for the fit.
        self.assertGreater(sum(take["stage_seconds"]["fit"] for take in takes), told / 2)
