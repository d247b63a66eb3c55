"""--watch: every way of saving an input renders again, and mistakes do not end it."""

import queue
import signal
import subprocess
import threading

from PIL import Image

from support import INTERRUPTED, PATIENCE, PROGRAM, ProgramTest


def square(texture="builtin:square", color="white"):
    """A scene that one particle fills."""
    return f"""
        size: [4, 4]
        dimensions: 2
        fps: 1
        duration: 1
        emitters:
          - {{bursts: [{{time: 0, count: 1}}], life: 9, texture: {texture}, color: {color}}}
    """


class WatchTest(ProgramTest):
    def watch(self, *arguments):
        self.process = subprocess.Popen(
            [PROGRAM, *arguments, "--watch"], cwd=self.dir, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines = queue.Queue()
        reader = threading.Thread(target=lambda: list(map(self.lines.put, self.process.stdout)))
        reader.start()
        for cleanup in self.process.stdout.close, reader.join, self.process.wait, self.process.kill:
            self.addCleanup(cleanup)

    def wait_until(self, holds):
        """Reads round after round of output, until one leaves this true."""
        while True:
            output = "".join(
                iter(lambda: self.lines.get(timeout=PATIENCE), "watching for changes\n"))
            if holds(output):
                return

    def wait_for_text(self, text):
        self.wait_until(lambda output: text in output)

    def wait_for_color(self, name, *rgb):
        self.wait_until(
            lambda _: (self.dir / name).exists() and tuple(self.pixels(name)[2, 2, :3]) == rgb)

    def test_render_follows_the_scene_its_includes_and_their_textures(self):
        self.write("a.yaml", "{size: [4, 4], dimensions: 2, effects: [{name: b, file: b/b.yaml}]}")
        self.watch("a.yaml", "-o", "a.png", "--frames", "0")
        self.wait_for_text("b/b.yaml': cannot read")

        self.write("b/b.yaml", square("t.png"))
        self.wait_for_text("t.png': cannot read")
        Image.new("RGB", (2, 2), "red").save(self.dir / "b/t.png")
        self.wait_for_color("a.png", 255, 0, 0)
        Image.new("RGB", (2, 2), "blue").save(self.dir / "b/t.png")
        self.wait_for_color("a.png", 0, 0, 255)

        self.write("b/b.yaml", "emitters: [{lfe: 1}]")
        self.wait_for_text("did you mean 'life'")
        self.write("swap", square(color="lime")).rename(self.dir / "b/b.yaml")
        self.wait_for_color("a.png", 0, 255, 0)

        (self.dir / "a.yaml").unlink()
        self.wait_for_text("a.yaml: error: cannot read")
        self.write("a.yaml", square(color="yellow"))
        self.wait_for_color("a.png", 255, 255, 0)

    def test_sheet_follows_a_folder_as_its_scenes_come_and_go(self):
        (self.dir / "fx").mkdir()
        self.watch("sheet", "fx", "-o", "fx/{name}.png", "--padding", "0")
        self.wait_for_text("this folder has no .yaml")
        self.write("fx/a.yaml", square(color="red"))
        self.wait_for_color("fx/a.png", 255, 0, 0)
        twin = self.write("fx/a.yml", square(color="blue"))
        self.wait_for_text("would both write")
        twin.rename(self.dir / "fx/b.yml")
        self.wait_for_color("fx/b.png", 0, 0, 255)

    def test_an_interrupt_leaves_only_the_page(self):
        self.write("a.yaml", square())
        self.watch("preview", "a.yaml")
        self.wait_for_text("a.preview.html\n")
        self.assertIn("a.preview.html.status.js", self.files())
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(), INTERRUPTED)
        self.assertEqual(list(self.files()), ["a.preview.html", "a.yaml"])

    def test_a_mistake_in_the_options_ends_it(self):
        self.write("a.yaml", square())
        for command in ["render", "-o", "out/"], ["sheet", "-o", "a.png"], ["preview"]:
            self.pfx(*command, "a.yaml", "--size", "big", "--watch", code=2)

    def test_an_engine_effect_that_joins_yaml_scenes_is_noticed(self):
        self.write("fx/a.yaml", square())
        self.watch("fx", "-o", "out/", "--frames", "0", "--size", "8x8", "--engine-effects")
        self.wait_until(lambda _: (self.dir / "out/a_0000.png").exists())
        self.write("fx/b.tscn", '[gd_scene format=3]\n[node name="B" type="CPUParticles2D"]\n')
        self.wait_until(lambda _: (self.dir / "out/b_0000.png").exists())
