"""The same bytes however a volume is baked, its cache, and OpenVDB files."""

import json
import subprocess

import numpy

from gas import PLUME, GasTest, slab, volume
from support import PROGRAM, temporary_files_in

EMBERS = {"name": "embers", "rate": 30, "position": [0, -1, 0], "forces": [{"type": "gas"}]}
DEBRIS = {"name": "debris", "rate": 10, "speed": 3}


class SameBytes(GasTest):
    def busy_scene(self, **fields):
        gas = volume(PLUME, {"emitter": "debris", "smoke": 1}, resolution=24, detail=1, warm_up=0.3)
        self.scene(gas, emitters=[EMBERS, DEBRIS], fps=25, duration=0.4, **fields)

    def test_threads_frames_shards_and_the_cache_change_no_byte(self):
        for name, fields in ("once", {}), ("loop", {"loop": True, "motion_blur": {
                "shutter": 180, "samples": 2}}):
            self.busy_scene(**fields)
            self.pfx("s.yaml", "-o", f"{name}/all/", "--jobs", 1)
            whole = self.files(f"{name}/all")
            self.assertEqual(len(set(whole.values())), 10)
            self.pfx("s.yaml", "-o", f"{name}/one/", "--frames", 7, "--jobs", 3)
            self.assertEqual(self.files(f"{name}/one"), {"s_0007.png": whole["s_0007.png"]})
            for shard in "2/3", "1/3", "3/3":
                self.pfx("s.yaml", "-o", f"{name}/parts/", "--shard", shard, "--cache", "cache")
            self.assertEqual(self.files(f"{name}/parts"), whole)

    def cache_state(self):
        return {path.name: path.stat().st_ino for path in (self.dir / "cache").glob("*.gas")}

    def test_a_change_of_look_is_not_solved_again_and_one_of_motion_is(self):
        self.busy_scene()
        self.pfx("s.yaml", "-o", "a/", "--frames", 1, "--cache", "cache")
        filled = self.cache_state()
        self.pfx("s.yaml", "-o", "b/", "--cache", "cache", "--set", "volumes.gas.color=red",
                 "--set", "camera.height=5", "--set", "lights=[{type: ambient}]")
        self.assertEqual(self.cache_state(), filled)
        for change in "volumes.gas.buoyancy=9", "emitters.debris.speed=2", "seed=2":
            self.assertEqual(self.states("--cache", "cache", "--set", change),
                             self.states("--set", change))
            self.assertNotEqual(self.amounts(9, "--set", change), self.amounts(9))

    def test_a_damaged_entry_is_made_again(self):
        self.busy_scene()
        expected = self.states("--cache", "cache")
        whole = self.files("cache")
        names = sorted(whole)
        for index, name in enumerate(names):
            damaged = [b"", whole[name][:-9], whole[names[index - 1]], bytes(len(whole[name]))]
            self.write(f"cache/{name}", damaged[index % 4])
        self.assertEqual(self.states("--cache", "cache"), expected)
        self.assertEqual(self.files("cache"), whole)
        refusal = self.pfx("check", "s.yaml", "--cache", "s.yaml", code=2)
        self.assertIn("takes a folder", refusal.stderr)

    def test_no_temporary_file_is_left(self):
        self.busy_scene(loop=True, variants={"red": {"volumes.gas.color": "red"}})
        (self.dir / "tmp").mkdir()
        self.pfx("sheet", "s.yaml", "-o", "s.png", "--fit",
                 env=temporary_files_in(self.dir / "tmp"))
        self.assertEqual(list((self.dir / "tmp").iterdir()), [])


class OpenVdb(GasTest):
    def export(self):
        lopsided = {**PLUME, "position": [0.6, -1, 0.9], "duration": 0.1}
        self.scene(volume(lopsided, size=[3, 4, 3.5], resolution=24), fps=10, duration=0.5,
                   camera={"position": [4, 2, 5], "target": [0, 0, 0]})
        self.pfx("s.yaml", "-o", "gas/s_##.vdb", env={"__EGL_VENDOR_LIBRARY_FILENAMES": "none"})

    def test_what_is_written_plays_back_as_the_same_picture(self):
        self.export()
        solved, amounts = self.light(4), self.amounts(4)
        play = ["--set", 'volumes=[{name: gas, file: "gas/s_##.vdb"}]']
        self.assertGreater(solved[..., 3].max(), 0.9)
        self.assertLess(numpy.abs(self.light(4, *play) - solved).max(), 0.01)
        played = self.amounts(4, *play)
        self.assertEqual(played["cells"], amounts["cells"])
        self.assertAlmostEqual(played["heat"] / amounts["heat"], 1, delta=0.002)
        self.assertEqual(len(self.states(*play, "--set", "duration=auto")), 5)

    def test_a_played_file_at_its_side_is_not_told_to_grow(self):
        self.scene(volume(slab(9, smoke=1), resolution=8))
        self.pfx("s.yaml", "-o", "full.vdb", "--frames", 2)
        self.scene({"file": "full.vdb"})
        self.assertIn("fades out there; give 'edge_fade'", self.pfx("check", "s.yaml").stderr)

    def test_the_files_repeat_to_the_byte_and_resume(self):
        self.export()
        whole = self.files("gas")
        self.write("gas/s_03.vdb", whole["s_03.vdb"][:-1])
        summary = self.json("s.yaml", "-o", "gas/s_##.vdb", "--resume")["scenes"][0]
        self.assertEqual((summary["rendered"], summary["skipped"]), (1, 4))
        self.assertEqual(self.files("gas"), whole)

    def test_a_bad_file_gets_a_message_that_names_it(self):
        self.export()
        whole = self.files("gas")["s_04.vdb"]
        for content, fields, message in [
                (b"text", {}, "not a VDB file"), (whole[:len(whole) // 2], {}, "error"),
                (whole, {"smoke": "soot"}, "one of: density, fuel, temperature\n")]:
            self.write("bad.vdb", content)
            self.scene({"file": {"path": "bad.vdb", **fields}})
            said = self.pfx("inspect", "s.yaml", code=2).stderr
            self.assertRegex(said, "^bad.vdb: ")
            self.assertIn(message, said)
        (self.dir / "gas/s_02.vdb").unlink()
        said = self.pfx("check", self.scene({"file": "gas/s_##.vdb"}), code=2).stderr
        self.assertIn("number 2 is missing", said)

    def test_only_a_scene_with_gas_is_written_and_the_program_does_not_link_the_library(self):
        self.write("s.yaml", json.dumps({"emitters": [{"rate": 1}]}))
        self.assertIn("has no 'volumes'", self.pfx("s.yaml", "-o", "a_#.vdb", code=2).stderr)
        self.assertNotIn(b"openvdb", subprocess.run(["ldd", PROGRAM], capture_output=True).stdout)
