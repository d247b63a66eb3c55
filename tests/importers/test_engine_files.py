"""Godot scenes and Unity prefabs as they lie in projects, and as they go wrong."""

import random
import re

from edges import capped
from support import ROOT, ProgramTest

CORPUS = ROOT / "tests/fuzz/corpus"
EFFECTS = {path.name: path.read_text() for engine in ("godot", "unity")
           for path in (CORPUS / engine).iterdir() if not path.name.startswith("bad")}
UNITY = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
NO_PARTICLES = {"menu.tscn": '[gd_scene format=3]\n[node name="A" type="Node2D"]\n',
                "door.prefab": UNITY + "--- !u!1 &1\nGameObject:\n  m_Name: Door\n"}
NODE = '[node name="Fx" type="CPUParticles2D"]\n'
SMALL = ["--size", "32x32", "--frames", "5"]


def placing(inner):
    return (f'[gd_scene format=3]\n[ext_resource type="PackedScene" path="{inner}" id="1"]\n'
            '[node name="A" type="Node2D"]\n[node name="B" parent="." instance=ExtResource("1")]\n')


def nesting(guid):
    return (f"{UNITY}--- !u!1001 &5\nPrefabInstance:\n"
            f"  m_SourcePrefab: {{fileID: 100100000, guid: {guid:032}}}\n")


class EngineFiles(ProgramTest):
    def imported(self, name, content):
        self.write(f"in/{name}", content)
        result = self.pfx("import", f"in/{name}", "-o", "out/fx.yaml", "--force", preexec_fn=capped)
        return self.files("out"), result.stderr

    def refused(self, name, content):
        self.write(f"in/{name}", content)
        result = self.pfx("import", f"in/{name}", "-o", "no/fx.yaml", code=2, preexec_fn=capped)
        self.assertFalse((self.dir / "no").exists())
        return result.stderr

    def test_a_file_and_its_import_give_the_same_pixels(self):
        for name, text in EFFECTS.items():
            with self.subTest(name):
                self.imported(name, text)
                self.pfx(f"in/{name}", "-o", "a.png", *SMALL)
                self.pfx("out/fx.yaml", "-o", "b.png", *SMALL)
                self.assertGreater(self.pixels("a.png").sum(), 0)
                self.assertTrue((self.pixels("a.png") == self.pixels("b.png")).all())

    def test_how_a_file_is_saved_makes_no_difference(self):
        for name, text in EFFECTS.items():
            clean, _ = self.imported(name, text)
            for saved in (text.replace("\n", "\r\n").encode(), text.encode("utf-8-sig"),
                          text.encode("utf-16"), text.replace("\n", "\n\n").encode(),
                          text.rstrip().encode()):
                with self.subTest(name, start=saved[:24]):
                    self.assertEqual(self.imported(name, saved)[0], clean)
            self.assertEqual(self.imported(name.upper(), text)[0], clean)

    def test_the_order_of_properties_and_objects_makes_no_difference(self):
        shuffler = random.Random(1)
        for name, text in EFFECTS.items():
            clean, _ = self.imported(name, text)
            for _ in range(4):
                if name.endswith(".prefab"):
                    head, *objects = re.split(r"(?m)^(?=--- )", text)
                    mixed = head + "".join(shuffler.sample(objects, len(objects)))
                else:
                    mixed = re.sub(r"(?m)(^\w+ = .*\n)+", lambda run: "".join(shuffler.sample(
                        run[0].splitlines(True), run[0].count("\n"))), text)
                self.assertEqual(self.imported(name, mixed)[0], clean)

    def test_a_file_cut_anywhere_imports_or_says_where_it_fails(self):
        for name, text in EFFECTS.items():
            for end in range(60, len(text), 97):
                self.write(f"cut/{end}{name}", text[:end])
        said = self.pfx("check", *sorted((self.dir / "cut").iterdir()), code=2).stderr
        errors = [line for line in said.splitlines() if "error:" in line]
        self.assertGreater(len(errors), 20)
        for line in errors:
            self.assertRegex(line, r"\.(tscn|prefab):\d+:\d+: error:")

    def test_a_folder_means_its_effects_unless_it_has_scenes(self):
        for name, text in {**EFFECTS, **NO_PARTICLES}.items():
            self.write(f"game/fx/{name}", text)
        self.pfx("test", "game", "--golden", "golden", "--update")
        self.assertEqual({path.name.split(".")[0] for path in self.dir.glob("golden/fx/*.json")},
                         {"flat3", "solid4", "burst"})
        self.pfx("test", "game", "--golden", "golden")
        self.write("game/own.yaml", "emitters: [{rate: 9}]")
        self.pfx("sheet", "game", "-o", "a/", *SMALL)
        self.pfx("sheet", "game", "-o", "b/", "--engine-effects", *SMALL)
        self.assertEqual([sum(name.endswith(".png") for name in self.files(folder))
                          for folder in "ab"], [1, 4])

    def test_a_recorded_effect_is_still_tested_when_a_yaml_scene_joins_it(self):
        test = ["test", "fx", "--golden", "golden", "--size", "32x32"]
        self.write("fx/old.tscn", f"[gd_scene format=3]\n{NODE}")
        self.pfx(*test, "--update")
        self.write("fx/own.yaml", "emitters: [{rate: 9}]")
        self.write("fx/new.tscn", f"[gd_scene format=3]\n{NODE}")
        self.pfx(*test, "--update")
        self.write("fx/old.tscn", f"[gd_scene format=3]\n{NODE}amount = 30\nlifetime = 1.7\n")
        cases = self.json(*test, code=1)["cases"]
        self.assertEqual({case["name"]: case["status"] for case in cases},
                         {"own": "passed", "old": "failed"})
        self.assertIn("the record has other images", self.pfx(*test, code=1).stdout)

    def test_what_is_no_effect_says_so(self):
        for name, text in NO_PARTICLES.items():
            self.assertIn("this file has no particles", self.refused(name, text))
        self.assertIn("end its name with .tscn", self.refused("a.scn", b"RSRC\0\0\0\0"))
        self.assertIn("Force Text", self.refused("a.prefab", b"\0\0\1\x10\0\0\x33\x44"))
        self.assertIn("git lfs pull", self.refused("a.prefab", "version https://git-lfs.x/v1\n"))
        self.assertRegex(self.refused("a.tscn", f"[gd_scene]\n{NODE}amount = many\n"),
                         r"a\.tscn:3:10: error: .*amount")

    def test_a_missing_asset_names_the_file_that_wanted_it(self):
        self.write("in/inner.tscn", '[gd_scene format=3]\n[ext_resource type="Texture2D" '
                   f'path="res://gone.png" id="1"]\n{NODE}texture = ExtResource("1")\n')
        self.assertRegex(self.imported("a.tscn", placing("inner.tscn"))[1],
                         r"inner\.tscn:4:11: warning: node 'B': its texture 'res://gone.png' is "
                         "missing")
        prefab = EFFECTS["burst.prefab"].replace("10306, guid: 0000", "2100000, guid: abcd")
        self.assertRegex(self.imported("Assets/a.prefab", prefab)[1],
                         r"a\.prefab:\d+:\d+: warning: node 'Chips': its material .* is missing")

    def test_nesting_has_a_limit_and_cycles_are_errors(self):
        self.write("in/0.tscn", f"[gd_scene format=3]\n{NODE}")
        self.write("in/Assets/0.prefab", EFFECTS["burst.prefab"])
        for depth in range(33):
            self.write(f"in/{depth + 1}.tscn", placing(f"{depth}.tscn"))
            self.write(f"in/Assets/{depth + 1}.prefab", nesting(depth + 1))
            self.write(f"in/Assets/{depth}.prefab.meta", f"guid: {depth + 1:032}\n")
        for name in "{}.tscn", "Assets/{}.prefab":
            self.pfx("check", "in/" + name.format(32))
            self.assertIn("limit of 32", self.pfx("check", "in/" + name.format(33), code=2).stderr)
        self.assertIn("places itself", self.refused("0.tscn", placing("1.tscn")))
        self.assertIn("nested in itself", self.refused("Assets/0.prefab", nesting(2)))

    def test_scenes_that_double_each_other_end_at_a_limit(self):
        self.write("in/0.tscn", NO_PARTICLES["menu.tscn"])
        for depth in range(30):
            text = placing(f"{depth}.tscn") + '[node name="C" parent="." instance=ExtResource("1")]'
            self.write(f"in/{depth + 1}.tscn", text)
        self.assertIn("limit of 100000 nodes", self.refused("30.tscn", text))

    def test_systems_and_levels_have_limits(self):
        def many(count):
            return NO_PARTICLES["menu.tscn"] + "".join(
                f'[node name="N{i}" type="CPUParticles2D" parent="."]\n' for i in range(count))

        def deep(levels):
            return NO_PARTICLES["menu.tscn"] + NODE.replace("]", f' parent="{"a/" * levels}"]')

        self.imported("a.tscn", many(512))
        self.assertIn("limit of 512", self.refused("a.tscn", many(513)))
        self.imported("a.tscn", deep(127))
        self.assertIn("128 levels", self.refused("a.tscn", deep(128)))
        self.assertIn("nested deeper", self.refused("a.tscn", f"[gd_scene]\nx = {'[' * 9999}"))
        self.assertIn("levels", self.refused("a.prefab", f"{UNITY}--- !u!1 &1\nA: {'[' * 9999}"))
        self.assertIn("2000000 values",
                      self.refused("a.tscn", f"[gd_scene]\nx = [{'0,' * 2_000_000}]"))
