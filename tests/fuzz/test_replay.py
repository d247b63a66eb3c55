"""The fuzz targets' checks in the ordinary build. CTest sets FUZZ_REPLAY and the module path."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from random_scene import write_scenes
from support import ROOT

HERE = Path(__file__).resolve().parent
NUMBER = re.compile(rb'(?<=[ >"(\[])-?[0-9][0-9.]*(?=[\n<",})\]])')
EXTREMES = [b"0", b"-1", b"1e-30", b"9999999"]


class Replay(unittest.TestCase):
    def replay(self, target, files, folder):
        """The names of the files that are refused, and why."""
        result = subprocess.run([os.environ["FUZZ_REPLAY"], target, *files], cwd=folder,
                                capture_output=True, text=True, errors="replace", timeout=300)
        self.assertEqual(result.returncode, 0, result.stderr[-8000:])
        verdicts = [line.split(" ", 1) for line in result.stdout.splitlines()]
        self.assertEqual(len(verdicts), len(files))
        refused = [Path(file).name for verdict, file in verdicts if verdict == "refused"]
        return refused, result.stderr

    def test_random_scenes_round_trip_and_stay_finite(self):
        for wild in [0, 0.15]:
            with self.subTest(wild=wild), tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch) / "scenes"
                write_scenes(folder, range(80), wild=wild)
                refused, reasons = self.replay("scene", sorted(folder.glob("s*.yaml")), folder)
                self.assertEqual(refused, [], reasons)

    def test_the_gallery_round_trips(self):
        scenes = sorted((ROOT / "scenes").glob("*.yaml"))
        _, reasons = self.replay("scene", scenes, ROOT / "scenes")
        for line in reasons.splitlines():
            if "error:" in line:  # the simulation's small limits come after the round trip
                self.assertIn("use --limit", line)

    def test_the_corpus(self):
        """An input must be refused if its name starts with 'bad', and accepted otherwise."""
        for target in sorted((HERE / "corpus").iterdir()):
            with self.subTest(target.name):
                files = sorted(target.iterdir())
                refused, reasons = self.replay(target.name, files, ROOT / "scenes")
                self.assertEqual(refused, [f.name for f in files if f.name.startswith("bad")],
                                 reasons)

    def test_each_number_of_a_foreign_file_at_each_extreme(self):
        """Refusing is fine. A crash, a NaN or an imported scene that does not load is not."""
        for target in ["gltf", "obj", "plist", "pex", "libgdx", "pixi", "godot", "unity"]:
            with self.subTest(target), tempfile.TemporaryDirectory() as scratch:
                files = []
                for seed in sorted((HERE / "corpus" / target).iterdir()):
                    text = seed.read_bytes()
                    for number in NUMBER.finditer(text):
                        for extreme in EXTREMES:
                            name = f"{seed.name}-{number.start()}={extreme.decode()}"
                            files.append(Path(scratch) / name)
                            files[-1].write_bytes(
                                text[:number.start()] + extreme + text[number.end():])
                refused, _ = self.replay(target, files, ROOT / "scenes")
                self.assertLess(len(refused), len(files))
