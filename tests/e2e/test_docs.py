"""Runs what README.md and docs/*.md show, each page in a folder with a copy of the scenes.

In an `sh` block, a line that starts with `pfxrender` or `build/pfxrender` is run, and must exit
with 0, or as its comment `# exits N` says. Commands that cannot be run stand in a `text` block.
A `yaml` block that starts
with `# NAME.yaml` is saved under that name and must pass `check`, as must any other that has
`emitters` or `effects`, unless a line `# ...` marks it as an excerpt.
"""

import os
import re
import shutil
import subprocess
import textwrap
from urllib.parse import unquote

import yaml

from support import PATIENCE, PROGRAM, ROOT, ProgramTest

PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^)\s]+)\)|\b(?:src|href)=\"([^\"]+)\"")


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    """As GitHub makes them."""
    titles = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class DocsTest(ProgramTest):
    def run_commands(self, block, folder):
        for line in block.replace("\\\n", " ").splitlines():
            if re.match(r"(build/)?pfxrender ", line):
                expected = re.search(r"# exits (\d)", line)
                result = subprocess.run(
                    ["bash", "-o", "pipefail", "-c", line], cwd=folder, timeout=PATIENCE, text=True,
                    env={**os.environ, "PATH": f"{folder / 'build'}:{os.environ['PATH']}"},
                    stdin=subprocess.DEVNULL, capture_output=True)
                self.assertEqual(result.returncode, int(expected[1]) if expected else 0,
                                 f"{line}\n{result.stderr}")

    def check_yaml(self, block, folder):
        document = yaml.safe_load(block)
        title = re.match(r"# (\S+\.yaml)\n", block)
        is_scene = isinstance(document, dict) and {"emitters", "effects"} & set(document)
        if title or (is_scene and not re.search(r"^ *# \.\.\.", block, re.MULTILINE)):
            self.pfx("check", self.write(folder / (title[1] if title else "_shown.yaml"), block))

    def test_commands_and_scenes(self):
        for page in PAGES:
            with self.subTest(page.name):
                folder = self.dir / page.stem
                for name in "scenes", "assets":
                    shutil.copytree(ROOT / name, folder / name)
                (folder / "build").mkdir()
                (folder / "build/pfxrender").symlink_to(os.path.abspath(PROGRAM))
                for language, block in BLOCK.findall(page.read_text()):
                    if language == "sh":
                        self.run_commands(textwrap.dedent(block), folder)
                    elif language == "yaml":
                        self.check_yaml(textwrap.dedent(block), folder)

    def test_relative_links_resolve(self):
        for page in PAGES:
            for groups in LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page))):
                link = "".join(groups)
                if re.match(r"\w+:", link):
                    continue
                with self.subTest(page=page.name, link=link):
                    name, _, anchor = unquote(link).partition("#")
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
