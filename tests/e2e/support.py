"""What the end-to-end tests share. CTest sets PFXRENDER to the program under test."""

import json
import os
import re
import signal
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

import numpy
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("PFXRENDER", str(ROOT / "build" / "pfxrender"))
# What scripts/check-packages runs an archive under: "wine", "qemu", or "archive" for nothing.
HOST = os.environ.get("PFX_HOST")
# Seconds after which a run counts as hung. QEMU is some thirty times slower than its host, and Wine
# is slow at files.
PATIENCE = {"qemu": 9000, "wine": 1200}.get(HOST, 300)
# How the program ends after Ctrl-C. Windows' own code is 0xC000013A.
INTERRUPTED = 0x3A if HOST == "wine" else -signal.SIGINT


def allowed(name):
    """The name, without the characters that this system bars from one."""
    return re.sub(r'[<>:"|?*\\\x00-\x1f]', "+", name) if HOST == "wine" else name


def temporary_files_in(folder):
    """The variable that says so."""
    return {"WINETMP": f"Z:{folder}"} if HOST == "wine" else {"TMPDIR": str(folder)}


def not_under(*hosts, because):
    """Marks a test, or a class of them, that those hosts cannot run."""
    return unittest.skipIf(HOST in hosts, because)


from_source_only = not_under("archive", "qemu", "wine", because="it is about a build from source")


def pixels(path):
    """An image as rows of RGBA integers."""
    with Image.open(path) as image:
        return numpy.asarray(image.convert("RGBA")).astype(int)


class ProgramTest(unittest.TestCase):
    """Runs the program in a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="pfxrender-e2e-")
        self.addCleanup(folder.cleanup)
        self.dir = Path(folder.name)

    def write(self, name, content):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            textwrap.dedent(content).lstrip("\n").encode() if isinstance(content, str) else content)
        return path

    def pfx(self, *arguments, code=0, env=None, **options):
        """Runs the program and checks its exit code."""
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(
            [PROGRAM, *map(str, arguments)], cwd=self.dir, stderr=subprocess.PIPE, text=True,
            env={**os.environ, **(env or {})}, timeout=PATIENCE, **options)
        if HOST == "qemu":  # a run of over ten seconds logs its progress
            result.stderr = re.sub(r"(?m)^(\d+/\d+  \S+ left  .*|.*: \d+%)\n", "", result.stderr)
        self.assertEqual(result.returncode, code, f"{arguments}\n{result.stdout}{result.stderr}")
        return result

    def json(self, *arguments, **options):
        return json.loads(self.pfx(*arguments, "--json", **options).stdout)

    def pixels(self, name):
        return pixels(self.dir / name)

    def files(self, folder="."):
        """The bytes of every file in and below a folder, hidden ones too, by relative name."""
        top = self.dir / folder
        return {str(path.relative_to(top)): path.read_bytes()
                for path in sorted(top.rglob("*")) if path.is_file()}
