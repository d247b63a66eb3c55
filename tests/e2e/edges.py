"""Trying a limit from both sides, under a cap on memory and time."""

import resource

from support import ProgramTest


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


class EdgeTest(ProgramTest):
    def edge(self, limit, files, message, *arguments, code=2):
        """files(count) gives contents by name. The last is run, at the limit and one past it."""
        for count, expected in (limit, 0), (limit + 1, code):
            with self.subTest(message, count=count):
                paths = [self.write(*file) for file in files(count).items()]
                command = arguments or ["check"]
                said = self.pfx(*command, paths[-1], code=expected, preexec_fn=capped).stderr
                if count == limit:
                    self.assertNotIn(message, said)
                else:
                    kind = "error" if code else "warning"
                    self.assertRegex(said, rf"\w:\d+:\d+: {kind}: .*{message}")
