"""The steps of the GitHub action, against a release in a folder."""

import hashlib
import os
import shlex
import subprocess
import tarfile
from pathlib import Path

import yaml

from support import PATIENCE, PROGRAM, ROOT, ProgramTest, not_under

ACTION = ROOT / ".github/actions/golden-tests"
SCENE = "size: [32, 32]\nseed: {}\nemitters: [{{rate: 50}}]\n"


@not_under("wine", because="the action is for Linux runners")
class ActionTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.name = f"pfxrender-{self.pfx('--version').stdout.split()[-1]}-linux-x86_64"
        program = self.write("program", f'#!/bin/sh\nexec {shlex.quote(PROGRAM)} "$@"\n')
        program.chmod(0o755)
        self.archive = self.write(f"release/{self.name}.tar.gz", b"")
        with tarfile.open(self.archive, "w:gz") as archive:
            archive.add(program, f"{self.name}/bin/pfxrender")
        self.sum = hashlib.sha256(self.archive.read_bytes()).hexdigest()
        self.write("release/SHA256SUMS", f"{'0' * 64}  a.zip\n{self.sum}  {self.archive.name}\n")
        self.write("my fx/$(touch x).yaml", SCENE.format(1))
        self.pfx("test", "my fx", "--golden", "golden", "--update")

    def run_action(self, runner="Linux", **inputs):
        """As a runner does. Returns the last step's result."""
        action = yaml.safe_load((ACTION / "action.yml").read_text())
        inputs = {**{name: value.get("default") for name, value in action["inputs"].items()},
                  "scenes": "my fx\n\n", "golden": "golden", "from": self.archive.parent.as_uri(),
                  **inputs}
        values = {f"${{{{ inputs.{name} }}}}": value for name, value in inputs.items()}
        paths, self.outputs = self.write("runner/path", ""), self.write("runner/output", "")
        for step in filter(lambda step: "run" in step, action["runs"]["steps"]):
            result = subprocess.run(
                ["bash", "-e", "-c", step["run"]], cwd=self.dir, text=True, capture_output=True,
                env={**os.environ,
                     **{key: values.get(text, "") for key, text in step["env"].items()},
                     "PATH": ":".join([*paths.read_text().splitlines(), os.environ["PATH"]]),
                     "RUNNER_OS": runner, "RUNNER_ARCH": "X64", "RUNNER_TEMP": paths.parent,
                     "GITHUB_ACTION_PATH": ACTION, "GITHUB_PATH": paths,
                     "GITHUB_OUTPUT": self.outputs}, timeout=PATIENCE)
            if result.returncode != 0:
                break
        return result

    def report(self):
        return Path(self.outputs.read_text().strip().removeprefix("report="))

    def test_it_passes_and_then_fails_with_a_report(self):
        self.assertEqual(self.run_action().returncode, 0)
        self.write("my fx/$(touch x).yaml", SCENE.format(2))
        self.assertEqual(self.run_action().returncode, 1)
        self.assertIn("<failure", (self.report() / "junit.xml").read_text())
        self.assertIn("$(touch x)", (self.report() / "index.html").read_text())
        self.assertFalse((self.dir / "x").exists())
        self.assertEqual(self.run_action(options="--seed=1\n--quiet\n").returncode, 0)

    def test_an_archive_with_another_sum_is_never_run(self):
        self.assertEqual(self.run_action(sha256=self.sum.upper()).returncode, 0)
        self.archive.write_bytes(self.archive.read_bytes() + b"\0")
        for given in "", self.sum:
            self.assertIn(f"should be '{self.sum}'", self.run_action(sha256=given).stdout)
            self.assertEqual(self.outputs.read_text(), "")

    def test_it_says_what_is_missing(self):
        self.assertIn("::error::Cannot fetch", self.run_action(version="v9.9.9").stdout)
        self.assertIn("runs-on: ubuntu-latest", self.run_action(runner="Windows").stdout)
