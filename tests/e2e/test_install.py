"""`cmake --install` and the Debian package. scripts/check-install tries them on a bare system."""

import os
import subprocess
from pathlib import Path

from support import PROGRAM, ProgramTest, from_source_only

BUILD = Path(PROGRAM).parent


@from_source_only
class InstallTest(ProgramTest):
    def run_tool(self, *command, **environment):
        result = subprocess.run(command, cwd=self.dir, env={**os.environ, **environment},
                                text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def check_prefix(self, prefix):
        files = self.files(prefix)
        self.assertEqual(files["share/man/man1/pfxrender.1"].decode(), self.pfx("manual").stdout)
        self.assertEqual(files["share/bash-completion/completions/pfxrender"].decode(),
                         self.pfx("completion", "bash").stdout)
        self.assertIn("share/doc/pfxrender/docs/tutorial.md", files)
        self.assertIn("share/doc/pfxrender/copyright", files)
        program = self.dir / prefix / "bin/pfxrender"
        self.run_tool(program, "new", "coin_burst")
        self.run_tool(program, "check", "coin_burst.yaml")

    def test_installs_below_a_staging_folder(self):
        self.run_tool("cmake", "--install", BUILD, "--prefix", "/opt/my tools",
                      DESTDIR=str(self.dir / "stage"))
        self.check_prefix("stage/opt/my tools")

    def test_the_package_depends_on_what_is_linked_and_what_is_opened(self):
        self.run_tool("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.dir)
        [package] = self.dir.glob("pfxrender_*.deb")
        depends = self.run_tool("dpkg-deb", "--field", package, "Depends").split(", ")
        self.assertLessEqual({"libc6", "libwebp7", "libegl1", "libegl-mesa0", "libgl1-mesa-dri"},
                             {entry.split()[0] for entry in depends})
        self.run_tool("dpkg-deb", "--extract", package, "root")
        self.check_prefix("root/usr")
