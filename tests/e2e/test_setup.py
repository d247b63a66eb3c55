"""Installing packages, against stand-ins for the package manager."""

import os
import subprocess

from support import ROOT, ProgramTest, from_source_only


@from_source_only
class SetupTest(ProgramTest):
    def install(self, apt_get):
        scripts = {"apt-get": 'echo "$*" >>calls\n' + apt_get, "dpkg-query": "exit 1",
                   "sudo": 'exec "$@"', "sleep": ""}
        for name, text in scripts.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{text}\n").chmod(0o755)
        result = subprocess.run(
            ["bash", "-euc", 'source "$0"; install_missing lint', ROOT / "scripts/lib/setup.sh"],
            cwd=self.dir, env={"PATH": f"{self.dir}/bin:{os.environ['PATH']}"}, text=True,
            capture_output=True, timeout=60)
        calls = (self.dir / "calls").read_text().splitlines()
        return result, ["update" if "update" in call else "install" for call in calls]

    def test_waits_for_a_busy_package_manager(self):
        result, calls = self.install(
            '[ $(($(wc -l <calls) % 3)) = 0 ] || { echo "E: Could not get lock" >&2; exit 100; }')
        self.assertEqual((result.returncode, calls), (0, ["update"] * 3 + ["install"] * 3))
        self.assertIn("Waiting for another package manager", result.stderr)

    def test_any_other_failure_ends_it_at_once(self):
        result, calls = self.install('echo "E: Unable to locate package" >&2; exit 100')
        self.assertEqual((result.returncode, calls), (100, ["update", "install"]))
        self.assertIn("Unable to locate package", result.stderr)
