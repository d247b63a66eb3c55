"""`pfxrender new`: the gallery, and copies that stand alone."""

import json

import jsonschema
import yaml

from support import ROOT, ProgramTest

GALLERY = sorted(path for path in (ROOT / "scenes").glob("*.yaml") if path.name[0] != "_")


class NewTest(ProgramTest):
    def test_lists_every_scene_with_its_first_comment(self):
        listed = [line.split(None, 1) for line in self.pfx("new").stdout.splitlines()]
        self.assertEqual(
            listed, [[path.stem, path.read_text().splitlines()[0][2:]] for path in GALLERY])

    def test_every_copy_is_valid_and_differs_only_in_its_paths(self):
        for original in GALLERY:
            with self.subTest(original.stem):
                self.pfx("new", original.stem, "-o", "copies/")
                text = (self.dir / "copies" / original.name).read_text()
                modeline, rest = text.split("\n", 1)
                schema = self.dir / "copies" / modeline.removeprefix(
                    "# yaml-language-server: $schema=")
                # As an editor sees it: JSON has only text for keys.
                document = json.loads(json.dumps(yaml.safe_load(text)))
                jsonschema.Draft7Validator(json.loads(schema.read_text())).validate(document)
                folder = f"{original.stem}_assets/"
                restored = rest.replace(folder + "_", "").replace(folder, "../assets/")
                self.assertEqual(restored, original.read_text())
        self.assertEqual(len(self.json("check", "copies")["valid"]), len(GALLERY))

    def test_a_moved_copy_with_an_awkward_name_renders_as_the_original(self):
        name = "it's #1, {火} 100%"
        options = ["--frames", 20, "--size", "48x48"]
        for template in "torch_bearer", "coin_burst":
            self.pfx("new", template, "-o", f"here/{name}.yaml")
            (self.dir / "here").rename(self.dir / template)
            self.pfx(f"{template}/{name}.yaml", "-o", "copy.png", *options)
            self.pfx(ROOT / "scenes" / f"{template}.yaml", "-o", "original.png", *options)
            self.assertTrue((self.pixels("copy.png") == self.pixels("original.png")).all())

    def test_replaces_nothing_without_force(self):
        for mine in "my.yaml", "my_assets/coin.png":
            path = self.write(mine, "mine")
            result = self.pfx("new", "coin_burst", "-o", "my.yaml", code=2)
            self.assertIn(f"{mine}: error: this file exists", result.stderr)
            self.assertEqual(self.files(), {mine: b"mine"})
            path.unlink()
        self.write("my_assets/coin.png", "mine")
        self.pfx("new", "coin_burst", "-o", "my.yaml", "--force")
        self.assertEqual(self.files("my_assets")["coin.png"],
                         (ROOT / "assets/coin.png").read_bytes())

    def test_keeps_another_schema_and_says_so(self):
        self.write("pfxrender.schema.json", "{}")
        self.assertIn("warning: kept", self.pfx("new", "snow").stderr)
        self.assertEqual(self.files()["pfxrender.schema.json"], b"{}")

    def test_writes_all_or_nothing(self):
        self.write("my_assets", "a file where the folder should go")
        self.pfx("new", "coin_burst", "-o", "my.yaml", code=4)
        self.assertEqual(list(self.files()), ["my_assets"])

    def test_mistakes(self):
        self.assertIn("did you mean 'campfire'", self.pfx("new", "campfir", code=2).stderr)
        self.assertIn("name a template", self.pfx("new", "-o", "my.yaml", code=2).stderr)
        self.assertIn(".yaml file", self.pfx("new", "snow", "-o", "my.png", code=2).stderr)
        self.assertEqual(self.files(), {})
