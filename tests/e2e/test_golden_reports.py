"""The reports of `pfxrender test`, read by an XML parser, a shell and Chromium."""

import html
import json
import re
import subprocess
from xml.etree import ElementTree

from support import PATIENCE, ProgramTest, allowed, not_under

SCENE = "{dimensions: 2, size: [32, 24], golden: {frames: [9]}, emitters: [{rate: 20, size: 6}]}"
ODD_NAME = allowed("<img src=x> & \"it's\" $HOME, 50%: é\n::notice::b")

# Added to the page, to work its controls and tell what it then shows.
PROBE = """<script>
addEventListener("load", () => {
  const set = (control, value, event) => {
    control.value = value;
    control.dispatchEvent(new Event(event));
  };
  set(document.getElementById("zoom"), "16", "change");
  set(document.querySelector("input[type=range]"), "25", "input");
  const images = [...document.images];
  document.body.textContent = JSON.stringify({
    headings: [...document.querySelectorAll("h2")].map((heading) => heading.textContent),
    command: document.querySelector("section code").textContent,
    images: images.map((image) => [image.alt, image.naturalWidth, image.width]),
    sources: [...document.querySelectorAll("[src], [href]")].map((e) => e.src.slice(0, 14)),
    rendering: getComputedStyle(images[0]).imageRendering,
    wipe: getComputedStyle(document.querySelector(".cover")).clipPath,
  });
});
</script>"""


class ReportTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("scenes/!fine.yaml", SCENE)
        self.write(f"scenes/{ODD_NAME}.yaml", SCENE)
        self.golden("--update")
        self.write(f"scenes/{ODD_NAME}.yaml", SCENE.replace("20", "30"))
        self.write("scenes/new.yaml", SCENE)
        self.write("scenes/!broken.yaml", "emitters:\n  - {'<b>': 1}")

    def golden(self, *arguments, **options):
        return self.pfx("test", "scenes", "--golden", "golden", *arguments, **options)

    def test_junit(self):
        self.golden("--junit", "out/results.xml", code=2)
        suite = ElementTree.parse(self.dir / "out/results.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")],
                         ["4", "2", "1"])
        outcomes = {case.get("name"): case[0] for case in suite}
        self.assertEqual({name: outcome.tag for name, outcome in outcomes.items()}, {
            "!broken": "error", "!fine": "system-out", ODD_NAME: "failure", "new": "failure"})
        self.assertIn("'<b>'", outcomes["!broken"].get("message"))
        self.assertIn("cause: the scene", outcomes[ODD_NAME].text)

    @not_under("wine", because="its file's name is barred on Windows")
    def test_annotations_only_under_github_actions(self):
        def commands(value):
            log = self.golden(code=2, env={"GITHUB_ACTIONS": value}).stdout
            return [line for line in log.splitlines() if line.lstrip().startswith("::")]

        self.assertEqual(commands(""), [])
        broken, failed, missing = commands("true")
        self.assertTrue(broken.startswith("::error file=scenes/!broken.yaml,line=2,"), broken)
        self.assertTrue(missing.startswith("::error file=scenes/new.yaml,title=new::missing"))
        properties, message = failed.split("::", 2)[1:]
        self.assertEqual(properties.split(",")[0], "error file=scenes/<img src=x> & \"it's\" $HOME"
                         "%2C 50%25%3A é%0A%3A%3Anotice%3A%3Ab.yaml")
        self.assertIn("%0A    cause: the scene", message)
        self.json("test", "scenes", "--golden", "golden", code=2, env={"GITHUB_ACTIONS": "true"})

    @not_under("qemu", "wine", because="this shell cannot start the command that it prints")
    def test_the_page_in_chromium_and_its_command_in_a_shell(self):
        stricter = ["--set", "emitters.emitter.speed=[60, 64]", "--tolerance", "1"]
        self.golden("--filter", "!fine", "--update", *stricter)
        self.golden("--report", "report", *stricter, code=2)
        (name, page), = self.files("report").items()
        self.assertEqual(name, "index.html")
        dom = subprocess.run(
            ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--dump-dom",
             "--disable-background-networking", f"--user-data-dir={self.dir / 'profile'}",
             self.write("probe.html", page + PROBE.encode()).as_uri()],
            capture_output=True, text=True, check=True, timeout=PATIENCE).stdout
        shown = json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.S)[1]))
        self.assertEqual(shown["headings"], [
            f"failed {ODD_NAME} scenes/{ODD_NAME}.yaml", "error !broken scenes/!broken.yaml",
            "missing new scenes/new.yaml", "Images that passed"])
        views, wipe, new = ["expected", "actual", "heat"], ["expected", "actual"], ["actual"]
        self.assertEqual(shown["images"], [[role, 32, 512] for role in views + wipe + new])
        self.assertEqual(set(shown["sources"]), {"data:image/png"})
        self.assertEqual(shown["rendering"], "pixelated")
        self.assertIn("75%", shown["wipe"])

        subprocess.run(shown["command"], shell=True, check=True, cwd=self.dir, capture_output=True)
        self.assertIn("2 passed, 1 missing", self.golden(*stricter, code=2).stdout)


class Explanations(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.yaml", SCENE.replace("{dim", "{sheet: {grid: 2x2}, dim"))
        self.golden("--update")

    def golden(self, *arguments, **options):
        return self.pfx("test", "a.yaml", "--golden", "golden", *arguments, **options)

    def test_a_report_replaces_no_golden(self):
        before = self.files("golden")
        for name in before:
            self.assertIn("would replace", self.golden("--junit", f"golden/{name}", code=2).stderr)
        self.assertEqual(self.files("golden"), before)

    def test_a_change_of_colour_is_not_one_of_the_simulation(self):
        self.assertIn("the simulation did not",
                      self.golden("--set", "emitters.0.color=red", code=1).stdout)
        self.assertIn("the simulation with it",
                      self.golden("--set", "emitters.0.speed=9", code=1).stdout)

    @not_under("qemu", "wine", because="this shell cannot start the command that it prints")
    def test_a_corrupt_golden_is_not_missing_and_can_be_accepted(self):
        self.write("golden/a_0009.png", b"junk")
        log = self.golden(code=2).stdout
        self.assertIn("cannot be read", log)
        self.assertNotIn("no image", log)
        subprocess.run(log.split("accept them with: ")[1], shell=True, check=True, cwd=self.dir,
                       capture_output=True)
        self.golden()

    def test_metadata_is_compared_where_the_record_has_it(self):
        changed = ["--set", "sheet.meta=[css]"]
        self.assertIn("formats was json and is css", self.golden(*changed, code=1).stdout)
        self.golden(*changed, "--update")
        self.golden(*changed)
        record = json.loads(self.files()["golden/a.golden.json"])
        del record["sheet"]
        for image in record["images"].values():
            del image["motion"]
        self.write("golden/a.golden.json", json.dumps(record))
        self.golden()
