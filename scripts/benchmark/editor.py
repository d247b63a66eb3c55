"""How soon the editor's server answers a change with the frame that is showing."""

import contextlib
import copy
import json
import shutil
import statistics
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import Any, Callable, Iterator

from .measure import HERE, Bench

Change = Callable[[Any, float], None]


class Page:
    """Asks what the editor's page asks."""

    def __init__(self, address: str, file: str) -> None:
        self.address, self.file = address, file
        self.text = self.ask("open")["text"]
        self.document = self.ask("describe", text=self.text)["own"]

    def ask(self, name: str, **body: Any) -> Any:
        data = json.dumps({"file": self.file, "page": "bench", **body}).encode()
        request = urllib.request.Request(self.address + name, data, {"Content-Type": "text/plain"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)

    def wait(self, feed: int, kind: str) -> None:
        while kind not in (news := dict(self.ask("news", feed=feed))):
            if "end" in news:
                sys.exit(f"bench: the editor drew no frame of {self.file}: {news.get('problems')}")

    def drag(self, change: Change) -> float:
        """The median seconds from a slider's step to its frame, half a second into the effect."""
        self.wait(self.ask("show", text=self.text, time=0.5), "end")
        seconds = []
        for step in range(1, 8):
            document = copy.deepcopy(self.document)
            change(document, step / 20)
            start = time.perf_counter()
            text = self.ask("rewrite", text=self.text, document=document)["text"]
            self.wait(self.ask("show", text=text, time=0.5, dragging=True), "frame")
            seconds.append(time.perf_counter() - start)
        return statistics.median(seconds)


@contextlib.contextmanager
def serving(bench: Bench, folder: Path) -> Iterator[str]:
    """Gives the editor's address."""
    command = [str(bench.program), "edit", "--no-open", "--device", bench.device]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def slow_down(document: Any, by: float) -> None:
    document["emitters"][0]["drag"] = by


def brighten(document: Any, by: float) -> None:
    document["volumes"][0]["density"] = 10 + by


def stir(document: Any, by: float) -> None:
    document["volumes"][0]["vorticity"] = by


def editor(bench: Bench) -> Iterator[list[str]]:
    """The editor"""
    yield ["a slider changes", "scenes", "the median scene", "the slowest"]
    for folder in "scenes", "assets":
        shutil.copytree(HERE.parents[1] / folder, bench.scratch / "editor" / folder)
    with serving(bench, bench.scratch / "editor") as address:
        pages = [Page(address, f"scenes/{path.name}")
                 for path in sorted(bench.scratch.glob("editor/scenes/*.yaml"))]
        gases = [page for page in pages if "volumes" in page.document]
        rest = [page for page in pages if page not in gases and "emitters" in page.document]
        liquids = [page for page in rest if "liquid:" in page.text]
        for name, some, change in [
                ("particles", [page for page in rest if page not in liquids], slow_down),
                ("a liquid's motion", liquids, slow_down),
                ("a gas's look", gases, brighten), ("a gas's motion", gases, stir)]:
            times = sorted((page.drag(change), page.file[7:-5]) for page in some)
            yield [name, str(len(times)), f"{times[len(times) // 2][0]:.2f} s",
                   f"{times[-1][0]:.2f} s, {times[-1][1]}"]
