"""--resume skips exactly the frames that are whole and current, also after a kill."""

import os
import random
import signal
import subprocess
import time

from PIL import Image

from support import HOST, INTERRUPTED, PROGRAM, ProgramTest

SCENE = """
size: [32, 32]
fps: 12
duration: 0.5
effects: [{name: more, file: _part.yaml}]
emitters: [{name: dots, rate: 40, size: 0.8, texture: dot.png, blur: true}]
"""


class Resume(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("fx.yaml", SCENE)
        self.write("_part.yaml", "emitters: [{rate: 10, size: 0.5}]")
        Image.new("RGBA", (4, 4), "orange").save(self.dir / "dot.png")

    def rendered(self, *options, output="out/"):
        return self.json("fx.yaml", "-o", output, "--resume", *options)["scenes"][0]["rendered"]

    def test_what_does_not_change_the_bytes_is_skipped(self):
        self.assertEqual(self.rendered("--frames", "1-2", "--jobs", 1), 2)
        self.assertEqual(self.rendered("--shard", "1/2", "--jobs", 3), 1)
        self.assertEqual(self.rendered(), 3)
        before = {path: path.stat().st_ino for path in (self.dir / "out").iterdir()}
        self.write("fx.yaml", f"# A comment\n{SCENE}golden: {{tolerance: 9}}\n")
        os.utime(self.dir / "dot.png", (0, 0))
        self.assertEqual(self.rendered("--limit", "frames=50", "--seed", 0, "--size", "32x32"), 0)
        self.assertEqual({path: path.stat().st_ino for path in before}, before)

    def test_a_changed_file_renders_again(self):
        self.rendered()
        self.write("fx.yaml", SCENE.replace("rate: 40", "rate: 41"))
        self.assertEqual(self.rendered(), 6)
        self.write("_part.yaml", "emitters: [{rate: 11, size: 0.5}]")
        self.assertEqual(self.rendered(), 6)
        Image.new("RGBA", (4, 4), "blue").save(self.dir / "dot.png")
        self.assertEqual(self.rendered(), 6)
        self.pfx("fx.yaml", "-o", "fresh/")
        self.assertEqual(self.files("out"), self.files("fresh"))

    def test_a_changed_option_renders_again(self):
        options = ["--frames", 3]
        self.rendered(*options)
        for option in ["--seed=1", "--size=40x32", "--fps=13", "--background=#0008", "--fit",
                       "--alpha=premultiplied", "--target-space=linear", "--bit-depth=16",
                       "--compression=small", "--set=effects.more.start=0.1"]:
            options.append(option)
            self.assertEqual(self.rendered(*options), 1, option)
        self.assertEqual(self.rendered(*options), 0)

    def test_a_damaged_frame_renders_again_in_every_format(self):
        for kind in ["png", "tga", "jpg", "exr"]:
            with self.subTest(kind):
                output = f"{kind}/#.{kind}"
                self.rendered(output=output)
                whole = self.files(kind)
                self.write(f"{kind}/1.{kind}", b"")
                self.write(f"{kind}/2.{kind}", whole[f"2.{kind}"][:-1])
                self.write(f"{kind}/3.{kind}", whole[f"3.{kind}"][:len(whole[f"3.{kind}"]) // 2])
                self.write(f"{kind}/4.{kind}", whole[f"5.{kind}"])
                self.assertEqual(self.rendered(output=output), 4)
                self.assertEqual(self.files(kind), whole)

    def test_half_a_split_pair_is_not_a_frame(self):
        self.rendered("--alpha", "split")
        whole = self.files("out")
        (self.dir / "out/fx_add_0002.png").unlink()
        self.assertEqual(self.rendered("--alpha", "split"), 1)
        self.assertEqual(self.files("out"), whole)


class Kills(ProgramTest):
    FRAMES = 400

    def setUp(self):
        super().setUp()
        self.write("fx.yaml", f"size: [64, 64]\nfps: {self.FRAMES}\nduration: 1\nprewarm: 1\n"
                              "emitters: [{rate: 60, size: 0.7}]")
        self.pfx("fx.yaml", "-o", "whole/")
        self.whole = self.files("whole")
        (self.dir / "out").mkdir()

    def hidden(self):
        return [name for name in os.listdir(self.dir / "out") if name.startswith(".")]

    def kill_when(self, ready, number, *options):
        """Signals a render, which is held still while `ready` is asked so that it cannot end."""
        process = subprocess.Popen([PROGRAM, "fx.yaml", "-o", "out/", "--resume", "-q", *options],
                                   cwd=self.dir, preexec_fn=lambda: signal.signal(
                                       signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        while True:
            os.kill(process.pid, signal.SIGSTOP)
            state = os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            if state.si_code != os.CLD_STOPPED or ready():
                break
            os.kill(process.pid, signal.SIGCONT)
            time.sleep(0.001)
        process.send_signal(number)
        process.send_signal(signal.SIGCONT)
        return process.wait(300)

    def test_no_signal_leaves_a_broken_frame(self):
        dice = random.Random(1)
        codes = set()
        endings = {signal.SIGINT: INTERRUPTED, signal.SIGKILL: -signal.SIGKILL}
        if HOST != "wine":
            endings[signal.SIGTERM] = -signal.SIGTERM
        for number in [*endings] * 3:
            enough = len(self.files("out")) + dice.randrange(12)
            had = set(self.hidden())
            codes.add(self.kill_when(lambda: len(os.listdir(self.dir / "out")) >= enough, number))
            self.assertEqual([], [name for name, content in self.files("out").items()
                                  if not name.startswith(".") and content != self.whole[name]])
            if number != signal.SIGKILL:
                self.assertLessEqual(set(self.hidden()), had)
        self.assertEqual(codes - {0}, set(endings.values()))
        finished = len(self.files("out")) - len(self.hidden())
        summary = self.json("fx.yaml", "-o", "out/", "--resume")["scenes"][0]
        self.assertEqual(summary["skipped"], finished)
        self.assertEqual(self.files("out"), self.whole)

    def test_a_shard_cleans_up_only_after_its_own_frames(self):
        for _ in range(20):  # a run may end before it is caught in the middle of a file
            if self.kill_when(self.hidden, signal.SIGKILL, "--shard", "2/2") != 0:
                break
            for frame in (self.dir / "out").iterdir():
                frame.unlink()
        left = self.hidden()
        self.assertTrue(left)
        self.pfx("fx.yaml", "-o", "out/", "--resume", "--shard", "1/2")
        self.assertEqual(sorted(self.hidden()), sorted(left))
        self.pfx("fx.yaml", "-o", "out/", "--resume", "--shard", "2/2")
        self.assertEqual(self.files("out"), self.whole)
