"""Changes that a golden test must not miss."""

import json

from PIL import Image

from support import ProgramTest
from test_golden import GoldenTest

# Each but the smoke is gone before the first of the usual frames. The smoke hides the glint at its
# peak.
BRIEF = {
    "size": [48, 48], "dimensions": 2, "duration": 2,
    "beams": [{"name": "zap", "from": [-20, 20], "to": [20, 20], "width": 4, "start": 0.2,
               "duration": 0.05}],
    "volumes": [{"name": "puff", "size": 16, "position": [16, -16], "resolution": 8,
                 "dissipation": 60, "edge_fade": 0.1, "sources": [
                     {"shape": {"type": "circle", "radius": 4}, "smoke": 1, "start": 0.1,
                      "duration": 0.02}]}],
    "emitters": [
        {"name": "flash", "position": [-16, -16], "bursts": [{"count": 1}], "life": 0.04,
         "speed": 0},
        {"name": "glint", "bursts": [{"count": 1}], "life": 0.3, "speed": 0, "size": 12,
         "size_over_life": [0.5, 1]},
        {"name": "smoke", "start": 0.15, "bursts": [{"count": 1}], "life": 1.2, "speed": 0,
         "size": 20, "texture": "builtin:square", "color": "gray"}]}


class BriefThings(GoldenTest):
    def setUp(self):
        super().setUp()
        self.write("scenes/a.yaml", json.dumps(BRIEF))
        self.golden("--update")

    def test_deleting_recolouring_or_retiming_any_of_them_fails(self):
        self.golden()
        self.golden("--device", "software-gl")
        changes = ["loop=true", "duration=2.1", "fps=31", "volumes.puff.sources.0.start=0.15",
                   "beams.zap.start=0.24", "beams.zap.duration=0.08", "emitters.flash.start=0.02",
                   "emitters.glint.life=0.26", "emitters.smoke.life=1.25",
                   "emitters.smoke.start=0.1",
                   "emitters.glint.gradient_map=[red, red]", "beams.zap.gradient_map=[red, red]"]
        for kind in "emitters", "beams", "volumes":
            for thing in BRIEF[kind]:
                changes += [f"{kind}.{thing['name']}=null", f"{kind}.{thing['name']}.color=red"]
        for change in changes:
            self.golden("--set", change, code=1)

    def test_what_no_picture_holds_is_named_and_accepted_by_an_update(self):
        for change, words in [("loop=true", "'loop' was false and is true"),
                              ("emitters.smoke.life=1.25",
                               "'smoke' showed in frames 5 to 40, and now shows in 5 to 41")]:
            self.assertIn(words, self.golden("--set", change, code=1).stdout)
        late = ["--set", "emitters.smoke.life=1.25"]
        self.assertEqual(self.images(*late, code=1)["a.golden.json"]["changed"], ["timeline"])
        self.golden(*late, "--tolerance", 9)
        self.assertEqual(self.golden(*late, "--update").stderr, "")
        self.golden(*late)
        self.golden(code=1)

    def test_the_cause_names_the_thing_and_knows_of_gas(self):
        self.assertIn("beam 'zap' showed in frames 6 to 7, and is gone",
                      self.golden("--set", "beams.zap=null", code=1).stdout)
        self.assertIn("and the gas with it",
                      self.golden("--set", "volumes.puff.dissipation=1", code=1).stdout)
        self.assertIn("the simulation did not",
                      self.golden("--set", "volumes.puff.color=red", code=1).stdout)

    def test_a_brief_overlay_is_guarded_too(self):
        flash = ["--set", "overlays=[{image: builtin:square, opacity: {keys: {0: 1, 0.05: 0}}}]"]
        self.golden(*flash, "--update")
        self.assertIn("overlay 0 showed in frames 0 to 1", self.golden(code=1).stdout)

    def test_what_changes_no_picture_passes_and_rewrites_no_golden(self):
        before = self.inodes()
        for change in "emitters.smoke.color=#818181", "emitters.flash.name=spark":
            self.golden("--set", change)
        self.golden("--update")
        self.assertEqual(self.inodes(), before)

    def test_a_record_with_no_timeline_is_judged_by_its_pictures_until_an_update(self):
        def forget(record):
            del record["timelines"]
        self.edit_record("a.golden.json", forget)
        self.golden("--set", "emitters.flash=null")
        self.golden("--set", "emitters.smoke=null", code=1)
        self.golden("--update")
        self.golden("--set", "emitters.flash=null", code=1)


class AlphaAsData(ProgramTest):
    SCENE = {"size": [32, 32], "duration": 1, "camera": {"height": 4}, "golden": {"frames": [0]},
             "sheet": {"grid": [2, 1], "pass": ["color", "six_way"],
                       "channels": [{"name": "mix", "r": "color.a", "a": 0}]},
             "emitters": [{"bursts": [{"count": 20}], "shape": {"type": "sphere", "radius": 0.8},
                           "life": 2, "size": 1, "lit": True, "self_shadow": 1}],
             "lights": [{"type": "ambient"}]}

    def setUp(self):
        super().setUp()
        self.write("a.yaml", json.dumps(self.SCENE))

    def test_each_channel_is_compared_and_shown(self):
        self.pfx("test", "a.yaml", "--golden", "golden", "--update")
        told = self.json("test", "a.yaml", "--golden", "golden", "--seed", 7, "--report", "r",
                         code=1)
        self.assertEqual({image["status"] for image in told["cases"][0]["images"]}, {"failed"})
        page = (self.dir / "r/index.html").read_text()
        for channel in "Red", "Green", "Blue", "Alpha":
            self.assertEqual(page.count(f"<h4>{channel} channel</h4>"), 2)

    def test_compare_knows_such_images_by_their_records_or_names(self):
        for folder, seed in ("a", 0), ("b", 7):
            self.pfx("sheet", "a.yaml", "-o", f"{folder}/s.png", "--seed", seed)
            self.pfx("sheet", "a.yaml", "-o", f"{folder}/s.exr", "--seed", seed, "--meta", "none")
            self.pfx("a.yaml", "-o", f"{folder}/f.tga", "--frames", 9, "--pass", "six_way",
                     "--seed", seed)
            self.pfx("test", "a.yaml", "--golden", f"{folder}/golden", "--update", "--seed", seed)
            for name in "s_six_way_negative", "s_mix":  # saved again, and so with no record
                file = self.dir / folder / f"{name}.png"
                Image.open(file).save(file.with_stem(f"re{name}"))
        told = self.json("compare", "a", "b", code=1)
        self.assertEqual([case["name"] for case in told["cases"] if case["status"] == "passed"],
                         ["res_mix.png"])
        self.pfx("compare", "a/res_mix.png", "b/res_mix.png", "--alpha", "data", code=1)
