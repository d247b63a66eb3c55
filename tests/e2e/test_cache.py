"""With --cache only what has changed is drawn, and the files are the same."""

import subprocess

from support import PROGRAM, ProgramTest

SCENE = """
    size: [32, 32]
    duration: 0.4
    fps: 10
    camera: {fit: true}
    emitters: [{name: e, rate: 40, blur: true, color: %s}]
    variants: {wide: {emitters.e.size: 0.4}}
    """


class Cache(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("fx/a.yaml", SCENE % "red")
        self.write("fx/b.yaml", SCENE % "blue")

    def drawn(self, command, output, *options):
        """The frames of each take that a cached run draws. It must write what a plain one does."""
        self.pfx(command, "fx", "-o", f"plain/{output}", *options)
        said = self.json(command, "fx", "-o", f"kept/{output}", "--cache", "cache", *options)
        self.assertEqual(self.files("kept"), self.files("plain"))
        return [take["rendered"] for take in said["scenes"]]

    def test_only_the_edited_scene_is_drawn_again(self):
        for run, color in [(("sheet", "s.png", "--pack", "--pass", "color,motion,six_way"), "lime"),
                           (("render", "f/", "--pass", "color,depth", "--bit-depth", 16), "cyan"),
                           (("render", "{name}.gif"), "pink")]:
            with self.subTest(run):
                self.assertEqual(self.drawn(*run), [4, 4, 4, 4])
                self.assertEqual(self.drawn(*run), [0, 0, 0, 0])
                self.write("fx/b.yaml", SCENE % color)
                self.assertEqual(self.drawn(*run), [0, 0, 4, 4])

    def test_each_option_that_changes_a_pixel_is_noticed(self):
        self.drawn("sheet", "s.png")
        for options in (["--size", "20x20"], ["--alpha", "split"], ["--target-space", "linear"],
                        ["--seed", 3], ["--directions", 2], ["--bit-depth", 16], ["--fps", 20]):
            self.assertNotIn(0, self.drawn("sheet", "s.png", *options), options)
        self.assertEqual(self.drawn("sheet", "s.png", "--pack", "--variant", "wide"), [0, 0])

    def test_a_take_is_drawn_again_when_another_widens_their_framing(self):
        for size in 20, 40:
            self.write("fx/b.yaml", f"""
                {{size: [32, 32], dimensions: 2, duration: 0.1, fps: 10, camera: {{fit: true}},
                 emitters: [{{bursts: [{{count: 1}}], speed: 0, size: 10}}],
                 variants: {{wide: {{emitters.0.size: {size}}}}}}}""")
            self.assertEqual(self.drawn("render", "f/")[2:], [1, 1])

    def test_a_damaged_entry_is_made_again(self):
        self.drawn("sheet", "s.png")
        first, second, third = sorted(self.dir.glob("cache/*.frame"))[:3]
        first.write_bytes(first.read_bytes()[:-9])
        second.write_bytes(third.read_bytes())
        next(self.dir.glob("cache/*.fit")).write_bytes(b"0" * 32)
        self.assertEqual(sum(self.drawn("sheet", "s.png")), 2)
        self.assertEqual(sum(self.drawn("sheet", "s.png")), 0)

    def test_shards_fill_it_at_the_same_time(self):
        shards = [subprocess.Popen([PROGRAM, "fx", "-o", "out/", "--cache", "cache", "--shard",
                                    f"{i}/3", "-q"], cwd=self.dir) for i in (1, 2, 3)]
        self.assertEqual([shard.wait() for shard in shards], [0, 0, 0])
        self.assertEqual(self.drawn("sheet", "s.png"), [0, 0, 0, 0])

    def test_it_keeps_to_its_size_and_to_its_own_files(self):
        self.write("cache/notes.frame", "x" * 2_000_000)
        options = "--size", "400x400", "--bit-depth", 16, "--cache-size", 1
        self.pfx("sheet", "fx", "-o", "s.png", "--cache", "cache", *options)
        sizes = {name: len(data) for name, data in self.files("cache").items()}
        self.assertEqual(sizes.pop("notes.frame"), 2_000_000)
        self.assertTrue(500_000 < sum(sizes.values()) <= 1_000_000 and len(sizes) < 16, sizes)

    def test_a_warning_of_the_bake_comes_each_time(self):
        self.write("gas.yaml", """
            {size: 16x16, duration: 0.2, volumes: [{size: 1, resolution: 8,
             sources: [{shape: {type: sphere, radius: 0.6}, smoke: 1}]}]}""")
        said = [self.pfx("gas.yaml", "-o", "out/", "--cache", "cache", "-q").stderr for _ in "ab"]
        self.assertIn("sides of its box", said[0])
        self.assertEqual(said[0], said[1])
