"""What each release stored: its scenes and goldens, and frames and sheets that it made."""

import json
import tarfile
from pathlib import Path

from support import ProgramTest

# docs/changelog.md lists what was wrong in them.
CORRECTED = {"features/trail_joins", "lightning", "rocket", "shockwave", "torch_bearer", "tornado"}


class ReleaseTest(ProgramTest):
    def setUp(self):
        super().setUp()
        with tarfile.open(Path(__file__).parent / "released" / self.ARCHIVE) as archive:
            archive.extractall(self.dir)

    def assertSameAtlas(self, made, stored):
        self.assertTrue((self.pixels(f"{made}.png") == self.pixels(f"{stored}.png")).all())
        new, old = (json.loads((self.dir / f"{name}.json").read_text()) for name in (made, stored))
        del new["meta"]["pfxrender_checksum"]
        self.assertEqual(new, {**old, "meta": {**old["meta"], "version": new["meta"]["version"]}})


class FirstRelease(ReleaseTest):
    ARCHIVE = "first.tar.xz"

    def test_its_scenes_pass_its_goldens(self):
        self.pfx("check", "scenes", "--strict")
        cases = self.json("test", "scenes", "--golden", "golden", code=1)["cases"]
        self.assertEqual(len(cases), 91)
        self.assertEqual({case["name"]: case["status"] for case in cases
                          if case["status"] != "passed"}, dict.fromkeys(CORRECTED, "failed"))
        # The records were read, and each scene still has the hash that they give it.
        changed = {what for case in cases for image in case["images"] for what in image["changed"]}
        self.assertIn("simulation", changed)
        self.assertNotIn("scene", changed)

    def test_its_frames_assemble_to_its_atlas(self):
        for kind in "png", "tga":
            self.pfx("assemble", f"frames_{kind}", "-o", f"{kind}/atlas.png", "--pack", "--strict")
            self.assertSameAtlas(f"{kind}/atlas", "atlas")


class SecondRelease(ReleaseTest):
    """Commit 207212c. made/commands.txt has the commands that wrote the rest of that folder."""

    ARCHIVE = "second.tar.xz"

    def test_its_scenes_pass_its_goldens_and_a_changed_one_fails(self):
        (problem,) = self.json("check", "scenes")["problems"]
        self.assertIn("'edge_fade' has no effect without a 'size'", problem["message"])
        cases = self.json("test", "scenes", "--golden", "golden", code=1)["cases"]
        self.assertEqual(len(cases), 120)
        # Its gas has new swirls, its six-way maps lost their fire in Unity, and its resting shards
        # went on spinning. The changelog has the steps.
        gases = [case for case in cases
                 if "\nvolumes:" in (self.dir / f"scenes/{case['name']}.yaml").read_text()]
        self.assertEqual(len(gases), 9)
        for case in gases:
            self.assertIn(case["status"], ("passed", "failed"))
            cases.remove(case)
        self.assertEqual([(image["name"], image["status"]) for case in cases
                          for image in case["images"] if image["status"] != "passed"],
                         [(f"features/sheet_relit_sheet_{name}.png", "failed")
                          for name in ("six_way_positive", "six_way_negative", "sides")]
                         + [("shockwave_0022.png", "failed")])
        self.assertEqual([case["status"] for case in cases].count("passed"), 109)
        (case,) = self.json("test", "scenes/snow.yaml", "--golden", "golden", "--seed", 99,
                            code=1)["cases"]
        # The driver's name has the processor's vector width in it, so it depends on the machine.
        self.assertEqual([what for what in case["images"][0]["changed"] if what != "driver"],
                         ["scene", "simulation", "program"])

    def test_its_frames_assemble_and_its_gas_plays(self):
        self.pfx("assemble", "made/frames", "-o", "again/", "--pack", "--strict")
        self.assertSameAtlas("again/spark", "made/atlas/spark")
        self.pfx("made/puff.yaml", "-o", "again/", "--set",
                 "volumes=[{file: made/gas/puff_#.vdb, position: [0, 1, 0], edge_fade: 0.1,"
                 " fire: {opacity: 0, peak: 0, sheets: 0}}]")
        self.assertGreater(self.pixels("again/puff_0002.png").max(), 200)
        then, now = (self.pixels(f"{folder}/puff_0002.png")[..., 3].astype(int)
                     for folder in ("made/puffs", "again"))
        self.assertLess(abs(now - then).sum(), 0.05 * then.sum())  # its colours have a new look

    def test_all_that_it_wrote_is_known_as_ours_and_its_pages_go_when_they_are_stale(self):
        self.dir /= "made"
        self.pfx("sheet", "spark.yaml", "-o", "pages/", "--meta", "json,sparrow", "--pass",
                 "color,motion")
        self.assertEqual(set(self.files("pages")),
                         {"spark.png", "spark_motion.png", "spark.json", "spark.xml"})
        for command in (self.dir / "commands.txt").read_text().splitlines():
            self.pfx(*command.split())
