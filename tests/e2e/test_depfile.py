"""Depfiles, as real Make and Ninja read them."""

import os
import subprocess
import time

from PIL import Image

from support import PROGRAM, ProgramTest, allowed, not_under

SCENE = '{size: 8x8, duration: 0.1, emitters: [{rate: 90, texture: "%s"}]}'


class Depfiles(ProgramTest):
    def scene(self, name, texture, texture_file=None):
        self.write(name, SCENE % texture)
        Image.new("RGB", (2, 2)).save(self.dir / (texture_file or texture), "PNG")

    def rebuilds(self, inputs, change):
        """Each tool runs once, then not again until the change."""
        command = (f"{PROGRAM} {inputs} -o out/ --depfile a.d --depfile-target stamp -q"
                   " && echo >> stamp")
        self.write("Makefile", f"stamp:\n\t{command}\n-include a.d\n".encode())
        self.write("build.ninja",
                   f"rule bake\n  command = {command}\n  depfile = a.d\nbuild stamp: bake\n")
        for tool in ("make", "ninja"):
            def runs():
                subprocess.run([tool], cwd=self.dir, check=True, stdout=subprocess.DEVNULL)
                return len((self.dir / "stamp").read_text())

            first = runs()
            self.assertEqual(runs(), first, tool)
            time.sleep(0.05)  # file times are coarse
            change(tool)
            self.assertEqual([runs(), runs()], [first + 1] * 2, tool)

    def test_odd_names_work(self):
        name = "é #1 $a+b,c@(d){e}[f]!~%:.png"
        self.scene("a.yaml", name)
        self.rebuilds("a.yaml", lambda _: os.utime(self.dir / name))

    def test_the_others_are_refused_before_anything_is_written(self):
        for character in allowed("=;|'&*").replace("+", ""):
            self.scene("a.yaml", f"a{character}b.png")
            result = self.pfx("a.yaml", "-o", "out/", "--depfile", "a.d", code=2)
            self.assertIn(f"misread its '{character}'", result.stderr)
            self.assertFalse((self.dir / "out").exists())

    def test_brackets_are_refused_where_make_would_find_another_file(self):
        self.scene("b.yaml", "fx1.png")
        self.scene("a.yaml", "fx[1].png")
        said = self.pfx("a.yaml", "-o", "out/", "--depfile", "a.d", code=2).stderr
        self.assertIn("misread its '['", said)

    @not_under("wine", because="Wine hides symbolic links")
    def test_a_linked_folder(self):
        self.scene("art/fx/a.yaml", "../t.png", "art/t.png")
        (self.dir / "link").symlink_to("art/fx")
        self.rebuilds("link", lambda _: os.utime(self.dir / "art/t.png"))

    def test_a_scene_added_to_a_folder(self):
        self.scene("fx/below/a.yaml", "t.png", "fx/below/t.png")
        self.rebuilds("fx/", lambda tool: self.write(f"fx/below/{tool}.yaml", SCENE % "t.png"))
