"""What only the Windows program does. scripts/check-packages runs these under Wine."""

import signal
import subprocess
import time

from support import PROGRAM, ProgramTest

SCENE = "size: [24, 24]\nfps: 4\nduration: 0.5\nemitters: [{rate: 40, size: 1}]\n"


def windows_name(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsTest(ProgramTest):
    def test_wildcards_are_expanded_in_any_case(self):
        for name in "fx/a.yaml", "fx/Огонь.YAML", "fx/b.yml", "fx/[c].yaml":
            self.write(name, SCENE)
        self.assertEqual(len(self.json("check", r"fx\*.yaml")["valid"]), 3)
        self.assertEqual(self.json("check", r"f?\[c]*")["valid"], ["fx/[c].yaml"])
        self.assertRegex(self.pfx("check", r"fx\*.png", code=2).stderr, r"\*.png.*no file matches")

    def test_a_path_that_linux_would_not_find_gets_a_warning(self):
        self.write("parts/Look.yaml", SCENE)
        self.write("fx/a.yaml", "include: ../parts/look.yaml")
        self.assertIn("'../parts/look.yaml' is spelled '../parts/Look.yaml'",
                      self.pfx("check", "FX/a.yaml", "--strict", code=2).stderr)
        self.write("fx/a.yaml", "include: ../parts/Look.yaml")
        self.pfx("check", "FX/a.yaml", "--strict")

    def test_names_come_from_the_files_and_not_from_how_they_were_typed(self):
        self.write("fx/fire.yaml", SCENE)
        for typed in r"FX\Fire.yaml", r"FX\F*":
            self.pfx("test", typed, "--golden", "golden", "--update")
            self.assertIn(b'"../fx/fire.yaml"', self.files("golden")["fire.golden.json"])
        self.assertEqual(self.pfx("test", "fx/FIRE.YAML", "--golden", "golden").stderr, "")

    def test_a_long_path_with_a_drive_letter_gives_the_same_frames(self):
        deep = self.dir / ("a b" * 50) / ("火🔥" * 20) / ("c" * 100)
        self.write(deep / "fx.yaml", SCENE)
        self.write("fx.yaml", SCENE)
        self.pfx("fx.yaml", "-o", "plain\\")
        self.pfx(windows_name(deep), "-o", windows_name(deep / "out") + "\\",
                 "--cache", windows_name(deep / "cache"))
        self.assertEqual(self.files(deep / "out"), self.files("plain"))
        self.assertEqual(len(self.files("plain")), 2)

    def test_names_that_windows_cannot_keep_are_refused(self):
        self.write("fx.yaml", SCENE + "variants: {red: {seed: 1}, Red: {seed: 2}}\n")
        self.assertIn("would both write", self.pfx("fx.yaml", "-o", "out/", code=2).stderr)
        self.assertIn("Windows reserves", self.pfx(
            "sheet", "fx.yaml", "--variant", "red", "-o", "con.png", code=2).stderr)
        self.assertIn("end in a backslash", self.pfx("fx.yaml", "-o", 'a b"/', code=2).stderr)
        self.assertEqual(set(self.files()), {"fx.yaml"})

    def test_ctrl_c_leaves_no_unfinished_file(self):
        self.write("fx.yaml", "size: [256, 256]\nduration: 100\nemitters: [{rate: 400}]\n")
        with subprocess.Popen(
                [PROGRAM, "fx.yaml", "-o", "a.gif", "-q"], cwd=self.dir,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            while len(list(self.dir.iterdir())) < 2:
                self.assertIsNone(process.poll())
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.returncode, 0xC000013A & 255)
        self.assertEqual(list(self.files()), ["fx.yaml"])

    def test_with_no_opengl_the_message_says_what_to_do(self):
        said = self.pfx("doctor", code=3, env={"WINEDLLOVERRIDES": "opengl32="}).stderr
        self.assertIn("Install the graphics driver", said)
        self.assertIn("Mesa's opengl32.dll", said)
