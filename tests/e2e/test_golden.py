"""`pfxrender test`: verdicts, updates, orphans and causes."""

import json
import shutil

from PIL import Image

from support import HOST, ROOT, ProgramTest

SCENE = """
dimensions: 2
size: [32, 32]
duration: 1
emitters: [{name: dots, rate: 20, speed: 12, size: 6}]
"""


class GoldenTest(ProgramTest):
    def golden(self, *arguments, **options):
        return self.pfx("test", "scenes", "--golden", "golden", *arguments, **options)

    def images(self, *arguments, **options):
        summary = json.loads(self.golden(*arguments, "--json", **options).stdout)
        return {image["name"]: image for case in summary["cases"] for image in case["images"]}

    def accept(self, *names, extra=""):
        for name in names:
            self.write(f"scenes/{name}.yaml", SCENE + extra)
        return self.golden("--update")

    def inodes(self):
        return {name: (self.dir / "golden" / name).stat().st_ino for name in self.files("golden")}

    def brighten(self, name, levels):
        """Changes one empty pixel of a golden."""
        with Image.open(self.dir / "golden" / name) as image:
            image.putpixel((0, 0), (255, 255, 255, levels))
            image.save(self.dir / "golden" / name)

    def edit_record(self, name, edit):
        record = json.loads((self.dir / "golden" / name).read_text())
        edit(record)
        self.write(f"golden/{name}", json.dumps(record))


class Verdicts(GoldenTest):
    def test_a_missing_golden_fails_and_an_update_writes_what_render_makes(self):
        self.write("scenes/a.yaml", SCENE)
        self.assertIn("no image at golden/a_0005.png", self.golden(code=1).stdout)
        self.assertFalse((self.dir / "golden").exists())
        self.assertIn("wrote golden/a_0015.png", self.golden("--update").stdout)
        self.golden("--exact")
        self.pfx("scenes", "-o", "out", "--frames", "5,15,25", "--device", "software")
        self.pfx("compare", "golden", "out", "--exact")
        record = json.loads(self.files("golden")["a.golden.json"])
        state = json.loads(self.pfx("inspect", "scenes/a.yaml", "--frames", 15).stdout)
        self.assertEqual(record["images"]["a_0015.png"]["simulation"], state["hash"])
        self.assertEqual(record["images"]["a_0015.png"]["particles"], 11)
        self.assertEqual(record["source"], "../scenes/a.yaml")

    def test_an_update_rewrites_only_what_fails(self):
        self.accept("a", "b")
        first = self.files("golden")
        self.brighten("a_0005.png", 2)
        self.brighten("a_0015.png", 3)
        self.write("golden/a_0025.png", "damaged")
        self.edit_record("b.golden.json", lambda record: record.update(driver="another"))
        self.assertIn("a_0025.png: error", self.golden(code=2).stderr)
        before = self.inodes()
        self.golden("--update")
        self.assertEqual({name for name, inode in self.inodes().items() if inode != before[name]},
                         {"a_0015.png", "a_0025.png", "a.golden.json"})
        for name in "a_0015.png", "a_0025.png", "a.golden.json":
            self.assertEqual(self.files("golden")[name], first[name])

    def test_the_run_s_thresholds_win_over_the_scene_s(self):
        self.accept("loose", extra="golden: {frames: [3], tolerance: 9}")
        self.accept("spotty", extra="golden: {frames: [3], max_pixels: 1}")
        self.brighten("loose_0003.png", 9)
        self.brighten("spotty_0003.png", 200)
        self.golden()
        for options, failed in [(["--tolerance", 8], ["loose_0003.png"]),
                                (["--max-pixels", 0], ["spotty_0003.png"]),
                                (["--exact"], ["loose_0003.png", "spotty_0003.png"])]:
            images = self.images(*options, code=1)
            self.assertEqual([name for name in images if images[name]["status"] == "failed"],
                             failed)

    def test_variants_planes_and_sheets_are_compared(self):
        self.accept("a", extra="golden: {frames: [9], size: [16, 16]}\n"
                               "variants: {red: {emitters.dots.color: red}}\nalpha: split\n"
                               "sheet: {grid: [3, 1], size: [128, 64], pass: [color, motion]}")
        self.assertEqual({name: image["actual_size"] for name, image in self.images().items()}, {
            **{f"a{take}_{plane}_0009.png": [16, 16]
               for take in ("", "_red") for plane in ("alpha", "add")},
            **{f"a_sheet_{plane}.png": [48, 16] for plane in ("alpha", "add", "motion")}})
        images = self.images("--set", "sheet.padding=1", code=1)
        self.assertEqual(images["a_sheet_add.png"]["changed"], ["scene"])
        self.assertEqual(images["a_add_0009.png"]["status"], "passed")

    def test_premultiplied_light_is_compared_though_it_has_no_alpha(self):
        self.write("scenes/a.yaml", SCENE.replace("rate", "blend: additive, rate")
                   + "alpha: premultiplied")
        self.golden("--update")
        self.golden("--set", "emitters.dots.intensity=0.9", code=1)

    def test_a_failure_names_its_cause(self):
        Image.new("RGB", (2, 2), "white").save(self.write("scenes/dot.png", b""))
        self.write("scenes/a.yaml", SCENE.replace("rate", "texture: dot.png, rate"))
        self.golden("--update")

        def changed(*arguments):
            return self.images(*arguments, code=1)["a_0015.png"]["changed"]

        self.assertEqual(changed("--set", "post.exposure=0.5"), ["scene"])
        self.assertEqual(changed("--seed", 1), ["scene", "simulation"])
        self.assertIn("16 particles, before 11",
                      self.golden("--set", "emitters.dots.rate=30", code=1).stdout)
        self.brighten("a_0015.png", 50)
        self.assertEqual(changed(), [])
        self.edit_record("a.golden.json", lambda record: record.update(driver="Mesa 1"))
        self.assertIn("only the driver changed; the driver was 'Mesa 1'",
                      self.golden(code=1).stdout)
        self.edit_record("a.golden.json",
                         lambda record: record["images"]["a_0015.png"].update(simulation="0"))
        self.assertEqual(changed(), ["simulation", "driver"])
        self.golden("--update")
        Image.new("RGB", (2, 2), "red").save(self.dir / "scenes/dot.png")
        self.assertEqual(changed(), ["scene"])

    def test_scenes_of_one_name_keep_their_own_goldens(self):
        self.write("x/fire.yaml", SCENE)
        self.write("y/fire.yaml", SCENE + "seed: 1")
        self.pfx("test", "x", "y", "x/fire.yaml", "--golden", "golden", "--update")
        self.assertLessEqual({"x/fire_0005.png", "y/fire_0005.png"}, set(self.files("golden")))
        for paths in ["."], ["y", "x"], ["y"], ["x/fire.yaml"]:
            self.pfx("test", *paths, "--golden", "golden", "--prune")
            self.assertEqual(len(self.files("golden")), 8)

    def test_filters(self):
        self.accept("fire", "campfire", "wet/rain")
        for filters, names in [(["fire"], ["fire"]), (["ire"], ["campfire", "fire"]),
                               (["*fire"], ["campfire", "fire"]),
                               (["wet/", "camp"], ["campfire", "wet/rain"])]:
            summary = self.json("test", "scenes", "--golden", "golden",
                                *(f"--filter={text}" for text in filters))
            self.assertEqual([case["name"] for case in summary["cases"]], names)
        self.assertIn("selects no scene", self.golden("--filter", "snow", code=2).stderr)

    def test_what_cannot_be_tested_is_an_error_and_stops_nothing_else(self):
        self.accept("a", "z")
        self.write("scenes/late.yaml", SCENE + "golden: {frames: [30]}")
        self.write("scenes/m.yaml", SCENE + "variants: {x: {seed: 1}}")
        self.write("scenes/m_x.yaml", SCENE)
        self.edit_record("a.golden.json", lambda record: record.update(version=2))
        result = self.golden("--update", code=2)
        for message in "late.yaml:5:", "also one of 'm'", "of version 2":
            self.assertIn(message, result.stderr)
        self.assertIn("1 passed, 1 updated, 3 in error", result.stdout)
        if not HOST:  # an archive has a driver of its own
            self.golden("--filter", "z", env={"__EGL_VENDOR_LIBRARY_FILENAMES": "/none"}, code=3)
        self.golden("--filter", "z", "--junit", "scenes/a.yaml/out.xml", code=4)
        self.pfx("test", "scenes", "--golden", "scenes/a.yaml", code=2)

    def test_damaged_records_and_blank_goldens_are_warned_of(self):
        self.accept("a")
        self.write("golden/a.golden.json", "<<<<<<< HEAD")
        self.assertIn("record is damaged", self.golden().stderr)
        result = self.accept("far", extra="camera: {target: [900, 0]}")
        self.assertIn("one flat colour", result.stderr)
        self.assertEqual(self.golden().stderr, "")


class Orphans(GoldenTest):
    def test_orphans_are_warned_of_and_removed_only_by_prune(self):
        self.accept("a", "old/gone")
        (self.dir / "scenes/old/gone.yaml").unlink()
        result = self.accept("a", extra="golden: {frames: [5, 15]}")
        self.assertEqual(result.stderr.count("warning: orphaned golden"), 5)
        self.assertEqual(len(self.files("golden")), 8)
        self.assertIn("removed  golden/a_0025.png", self.golden("--prune").stdout)
        self.assertEqual(list(self.files("golden")), ["a.golden.json", "a_0005.png", "a_0015.png"])
        self.assertFalse((self.dir / "golden/old").exists())

    def test_prune_leaves_what_is_only_out_of_sight(self):
        self.accept("a", "b", "sub/c")
        before = self.files("golden")
        self.golden("--prune", "--filter", "a")
        for path in "scenes/a.yaml", "scenes/sub":
            self.assertEqual(self.pfx("test", path, "--golden", "golden", "--prune").stderr, "")
        self.write("scenes/b.yaml", "emitters: [{rat: 1}]")
        self.golden("--prune", code=2)
        (self.dir / "golden/b.golden.json").unlink()
        del before["b.golden.json"]
        self.golden("--prune", code=2)
        self.assertEqual(self.files("golden"), before)

    def test_a_mistyped_or_moved_folder_prunes_nothing(self):
        self.accept("a", "sub/c")
        before = self.files("golden")
        (self.dir / "scenes/sub").rename(self.dir / "moved")
        self.golden("--prune", "movd", code=2)
        self.pfx("test", "scenes/a.yaml", "--golden", "golden", "--prune")
        self.assertEqual(self.files("golden"), before)

    def test_prune_leaves_what_is_not_ours(self):
        self.accept("a")
        self.write("golden/README.md", "ours to keep")
        self.write("golden/other.golden.json", "{}")
        Image.new("RGB", (2, 2)).save(self.dir / "golden/a_0099.png")
        self.pfx("scenes/a.yaml", "-o", "golden/frame.png", "--frames", 1)
        shutil.copy(self.dir / "golden/a_0005.png", self.write("golden/.hidden/a_0005.png", b""))
        before = self.files("golden")
        self.assertEqual(self.golden("--prune").stderr.count("--prune leaves it"), 2)
        self.assertEqual(self.files("golden"), before)


class StoredRecords(ProgramTest):
    def test_new_fields_leave_the_fingerprints_of_old_scenes_alone(self):
        for name in "force_vortex", "objects_and_lights", "trails":
            self.pfx("test", ROOT / f"scenes/features/{name}.yaml", "--golden", ".", "--update")
            made, stored = (json.loads((folder / f"{name}.golden.json").read_text())["images"]
                            for folder in (self.dir, ROOT / "golden/features"))
            self.assertEqual(made, stored)
