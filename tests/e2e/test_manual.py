"""--help, the man page, bash completion and docs/commands.md all name the same options."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import termios

from support import PROGRAM, ROOT, ProgramTest, not_under

OPTION = r"(?<![\w-])--?[a-z][a-z-]*"


def sections(text, heading):
    parts = re.split(heading, text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2]))


def names_in(pattern, text):
    return set(re.findall(OPTION, " ".join(re.findall(pattern, text, re.MULTILINE))))


class ManualTest(ProgramTest):
    def options(self):
        """By command, as --help has them."""
        listing = self.pfx("--help").stdout.split("Examples:")[0]
        options = {}
        for command in re.findall(r"^  ([a-z]+) ", listing, re.MULTILINE):
            text = self.pfx(command, "--help").stdout
            self.assertRegex(text, r"Examples:\n  .*pfxrender ")
            options[command] = names_in(r"^  (-\S+)", text) - {"-h", "--help"}
        self.assertIn("--watch", options["render"])
        return options

    def complete(self, *words):
        script = """source <("$0" completion bash)
            COMP_WORDS=(pfxrender "$@") COMP_CWORD=$#
            _pfxrender pfxrender "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            printf '%s\\n' "${COMPREPLY[@]}" """
        result = subprocess.run(["bash", "-c", script, PROGRAM, *words], cwd=self.dir, text=True,
                                capture_output=True, check=True)
        self.assertEqual(result.stderr, "")
        return set(result.stdout.splitlines()) - {""}

    def test_the_man_page_has_every_option_and_no_roff_warning(self):
        page = subprocess.run(
            ["man", "--warnings", "-l", self.write("pfxrender.1", self.pfx("manual").stdout)],
            env={**os.environ, "LC_ALL": "C", "MANWIDTH": "200"}, text=True, capture_output=True)
        self.assertEqual((page.returncode, page.stderr), (0, ""))
        described = {command: names_in(r"^ +((?:-\w, )?--\S+)", text)
                     for command, text in sections(page.stdout, r"^   ([a-z]+)$").items()}
        self.assertEqual(described, self.options())

    def test_the_reference_has_every_option_of_every_command(self):
        page = sections((ROOT / "docs/commands.md").read_text(), r"^## (.*)$")
        described = {command: set() for command in self.options()}
        for names, commands in re.findall(r"^\| (.*`.*) \| (.*) \|", page["Options"], re.MULTILINE):
            for command in commands.split(", "):
                described[command] |= names_in(r"`(.*?)`", names)
        self.maxDiff = None
        self.assertEqual(described, self.options())

    @not_under("wine", because="Wine's console rewrites what it is given")
    def test_help_fits_the_terminal(self):
        for command in [[], ["render"], ["sheet"]]:
            for columns in [60, 120]:
                ours, theirs = pty.openpty()
                fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
                self.pfx(*command, "--help", stdout=theirs)
                os.close(theirs)
                text = ""
                while "Examples:" not in text:
                    text += os.read(ours, 65536).decode()
                os.close(ours)
                widest = max(map(len, text.split("Examples:")[0].splitlines()))
                self.assertTrue(columns * 0.7 < widest <= columns, (command, columns, widest))

    def test_numbers_are_decimal_and_in_range(self):
        self.write("a.yaml", "{size: [8, 8], duration: 0.04, emitters: [{rate: 9}]}")
        for quality in ["080", "80"]:
            self.pfx("a.yaml", "-o", f"{quality}.jpg", "--quality", quality, "--jobs", "09")
        self.assertEqual(self.files()["080.jpg"], self.files()["80.jpg"])
        for option, value in [("--quality", "0"), ("--quality", "0x10"), ("--jobs", "1.5"),
                              ("--jobs", ""), ("--device", "gpu"), ("--compression", "tiny")]:
            self.assertIn(option, self.pfx("a.yaml", "-o", "a.jpg", option, value, code=2).stderr)

    def test_completes_commands_and_their_options(self):
        options = self.options()
        self.assertEqual(self.complete(""), set(options))
        for command, names in options.items():
            self.assertEqual(self.complete(command, "-"), names | {"--help"})
        self.assertEqual(self.complete("a.yaml", "--sha"), {"--shard"})
        self.assertEqual(self.complete("--v"), {"--variant", "--version"})

    def test_completes_values(self):
        for name in "a b.yaml", "a.png", "all/b.yml":
            self.write(name, "")
        self.assertEqual(self.complete("check", "a"), {"a b.yaml", "all"})
        self.assertEqual(self.complete("sheet", "all", "-o", "a"), {"a b.yaml", "a.png", "all"})
        self.assertEqual(self.complete("sheet", "--alpha", "s"), {"straight", "split"})
        self.assertEqual(self.complete("sheet", "--alpha", "=", "p"), {"premultiplied"})
        self.assertEqual(self.complete("all", "--device", ""),
                         {"auto", "software", "software-gl"})
        self.assertEqual(self.complete("all", "--seed", ""), set())
        self.assertEqual(self.complete("new", "camp"), {"campfire"})
        self.pfx("completion", "fish", code=2)
