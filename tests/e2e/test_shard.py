"""Shards add up to the single run, and 'assemble' to the direct sheet or animation."""

import subprocess

from support import PROGRAM, ROOT, ProgramTest, not_under

SPARKS = """
size: [48, 40]
fps: 20
duration: 0.5
emitters:
  - {name: sparks, rate: 60, life: [0.2, 0.4], speed: [2, 4], size: 0.6, color: orange}
"""
SCENES = {
    "blurred": SPARKS.replace("rate:", "blur: true, rate:")
    + "motion_blur: {fade: 0.1, rate: 45, shutter: 180, samples: 2}\n",
    "looped": SPARKS.replace("rate:", "blur: true, max_particles: 9, rate:") + "loop: true\n",
    "fitted": SPARKS + "camera: {fit: true}\nvariants: {far: {emitters.sparks.speed: 9}}\n",
    "below/split": SPARKS + "alpha: split\npost: {bloom: 0.5}\n",
}


class Shards(ProgramTest):
    def setUp(self):
        super().setUp()
        for name, text in SCENES.items():
            self.write(f"scenes/{name}.yaml", text)

    def test_the_union_is_the_single_run(self):
        self.pfx("scenes", "-o", "whole/{name}_##.png")
        whole = self.files("whole")
        self.assertEqual(len(whole), 60)  # five takes, one of them with two planes
        union, counts = {}, []
        for i in range(1, 8):
            summary = self.json("scenes", "-o", f"part{i}/{{name}}_##.png", "--shard", f"{i}/7")
            counts.append(sum(scene["rendered"] for scene in summary["scenes"]))
            part = self.files(f"part{i}")
            self.assertFalse(set(part) & set(union))
            union |= part
        self.assertEqual(union, whole)
        self.assertEqual(set(counts), {7, 8})

    def test_shards_divide_the_selection_into_runs(self):
        for i, frames in [(1, [1, 3]), (2, [5, 7, 9])]:
            self.pfx("scenes/looped.yaml", "-o", f"{i}/#.png", "--frames", "1-9x2", "--shard",
                     f"{i}/2")
            self.assertEqual(list(self.files(str(i))), [f"{frame}.png" for frame in frames])

    def test_a_shard_with_no_frame_succeeds(self):
        self.pfx("scenes/looped.yaml", "-o", "out/", "--shard", "1/50")
        self.assertEqual(self.files("out"), {})

    def test_shards_share_a_folder_at_the_same_time(self):
        self.pfx("scenes", "-o", "whole/")
        # The second runs twice, as when a scheduler restarts a task that it took for dead.
        shards = [subprocess.Popen([PROGRAM, "scenes", "-o", "out/", "--shard", shard, "--resume",
                                    "-q"], cwd=self.dir, stderr=subprocess.DEVNULL)
                  for shard in ["1/3", "2/3", "2/3", "3/3"]]
        self.assertEqual([shard.wait(300) for shard in shards], [0] * 4)
        self.assertEqual(self.files("out"), self.files("whole"))

    def test_a_bad_scene_does_not_move_the_other_frames(self):
        """Else a node that cannot read one texture would leave gaps in every scene."""
        self.write("scenes/a.yaml", SPARKS.replace("rate:", "texture: dot.png, rate:"))
        self.pfx("scenes", "-o", "broken/", "--shard", "1/2", code=2)
        self.pfx("scenes", "-o", "broken/", "--shard", "2/2", code=2)
        (self.dir / "scenes/a.yaml").unlink()
        self.pfx("scenes", "-o", "whole/")
        self.assertEqual(self.files("broken"), self.files("whole"))

    def test_bad_shards_are_refused(self):
        for shard in ["0/2", "3/2", "1", "1/0", "a/b", "1/2/3", "1/99999999999"]:
            result = self.pfx("scenes", "-o", "out/", "--shard", shard, code=2)
            self.assertIn("--shard takes I/N", result.stderr)
        result = self.pfx("scenes/looped.yaml", "-o", "a.gif", "--shard", "1/2", code=2)
        self.assertIn("assemble", result.stderr)

    @not_under("wine", because="Slurm is for Linux")
    def test_the_slurm_script_renders_its_task_s_shard(self):
        self.pfx("scenes/looped.yaml", "-o", "whole/")
        for task in range(3):
            subprocess.run(
                [ROOT / "scripts/cluster/render.sbatch", "3", "scenes/looped.yaml", "-o", "a b/"],
                cwd=self.dir, check=True, capture_output=True, env={
                    "PATH": "/usr/bin:/bin", "PFXRENDER": PROGRAM,
                    "SLURM_ARRAY_TASK_ID": str(task + 1)})
        self.assertEqual(self.files("a b"), self.files("whole"))


class Assemble(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("fx.yaml", SPARKS + "loop: true\ncamera: {fit: true}\n")
        for shard in ["1/2", "2/2"]:
            self.pfx("fx.yaml", "-o", "frames/", "--shard", shard)

    def test_sheets_equal_the_direct_ones(self):
        every = ["--meta", "json,aseprite,godot,libgdx,sparrow,css"]
        for name, options in {"grid": [], "packed": ["--pack", "--extrude", 1, *every]}.items():
            self.pfx("sheet", "fx.yaml", "-o", f"direct/{name}.png", *options)
            self.pfx("assemble", "frames", "-o", f"assembled/{name}.png", *options)
        self.assertIn("packed.css", self.files("direct"))
        self.assertEqual(self.files("assembled"), self.files("direct"))

    def test_animations_equal_the_direct_ones(self):
        for kind in ["apng", "gif", "webp", "mp4"]:
            self.pfx("fx.yaml", "-o", f"direct/fx.{kind}")
            self.pfx("assemble", "frames", "-o", f"assembled/fx.{kind}")
        self.assertEqual(len(self.files("direct")), 4)
        self.assertEqual(self.files("assembled"), self.files("direct"))

    def test_missing_damaged_and_foreign_frames_are_named(self):
        def complaint():
            messages = {self.pfx("assemble", "frames", "-o", output, code=2).stderr
                        for output in ["out/fx.png", "out/fx.gif"]}
            self.assertEqual((len(messages), self.files("out")), (1, {}))
            return messages.pop()

        for frame in [0, 2, 3, 9]:
            (self.dir / f"frames/fx_{frame:04}.png").unlink()
        self.assertRegex(complaint(), r"'fx' is missing frames 0, ?2-3, ?9;")
        self.write("frames/fx_0004.png", self.files("frames")["fx_0004.png"][:-20])
        self.assertRegex(complaint(), r"fx_0004.png.*damaged")
        self.pfx("fx.yaml", "-o", "frames/", "--frames", "4,6", "--seed", 1)
        self.assertRegex(complaint(), r"another scene.*newest: 1,5,7-8.*\n.*missing frames 0-3,5")
