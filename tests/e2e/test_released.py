"""What the first release stored: its scenes and goldens, and frames and an atlas that it made."""

import tarfile
from pathlib import Path

from support import ProgramTest

# docs/compatibility.md lists what was wrong in them.
CORRECTED = {"features/trail_joins", "lightning", "rocket", "torch_bearer", "tornado"}


class FirstRelease(ProgramTest):
    def setUp(self):
        super().setUp()
        with tarfile.open(Path(__file__).parent / "released/first.tar.xz") as archive:
            archive.extractall(self.dir)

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
            self.assertTrue((self.pixels(f"{kind}/atlas.png") == self.pixels("atlas.png")).all())
            self.assertEqual(self.files(kind)["atlas.json"], (self.dir / "atlas.json").read_bytes())
