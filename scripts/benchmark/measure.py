"""Runs whole processes and takes their time and memory."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Sequence

HERE = Path(__file__).resolve().parent
SCENES = HERE / "scenes"


def sprite_of(name: str) -> str:
    return str(SCENES / ("puff.png" if name == "textured" else "dot.png"))


@dataclass
class Run:
    seconds: float  # the whole command
    own_seconds: float  # without what it is wrapped in
    megabytes: float  # peak resident memory
    output: Path
    summary: dict[str, Any] = field(default_factory=dict)  # what it says of its own work

    def frames(self) -> list[Path]:
        return sorted(self.output.glob("*.png"))

    def size(self) -> int:
        return sum(frame.stat().st_size for frame in self.frames())


Job = Callable[[], Run]


def median(runs: Sequence[Run]) -> Run:
    """The run with the median time, so that all of a row's figures come from one process."""
    seconds = statistics.median_high(run.seconds for run in runs)
    return next(run for run in runs if run.seconds == seconds)


@dataclass
class Bench:
    program: Path
    device: str
    runs: int
    scratch: Path
    earlier: Path | None  # a checkout of an earlier release, with its program built
    beside: Path | None  # another build of the program
    jobs_made: int = 0

    def pfxrender(self, scene: Path, *options: str, command: str = "render",
                  file: str = "", program: Path | None = None) -> Job:
        output = self._folder()

        def job() -> Run:
            run, printed = self._time([], [
                str(program or self.program), command, str(scene), "-o", f"{output}/{file}",
                "--json", "--quiet", "--device", self.device, *options], output)
            run.summary = json.loads(printed)["scenes"][0]
            return run
        return job

    def plain(self, *arguments: str) -> Job:
        output = self._folder()
        return lambda: self._time([], [str(self.program), *arguments], output)[0]

    def love(self, name: str) -> Job:
        output = self._folder()
        command = ["love", str(HERE / "love"), name, sprite_of(name), str(output)]
        return lambda: self._time(["xvfb-run", "-a"], command, output)[0]

    def godot(self, name: str) -> Job:
        output = self._folder()
        command = ["godot3-runner", "--path", str(HERE / "godot"), "--audio-driver", "Dummy",
                   "--fixed-fps", "30", "-s", "bake.gd", sprite_of(name), str(output)]
        return lambda: self._time(["xvfb-run", "-a"], command, output)[0]

    def astcenc(self, image: Path) -> Job:
        """It also writes the image as it decodes."""
        output = self._folder()
        command = ["astcenc", "-ts", str(image), str(output / "s.tga"), "4x4", "-medium", "-silent"]
        return lambda: self._time([], command, output)[0]

    def inspect(self, scene: Path, program: Path | None = None, *options: str) -> Job:
        output = self._folder()
        command = [str(program or self.program), "inspect", str(scene), *options]
        return lambda: self._time([], command, output)[0]

    def blender(self, script: str, *arguments: int) -> Job:
        output = self._folder()

        def job() -> Run:
            run = self._time([], [
                "blender", "-b", "--python-exit-code", "1", "-P", str(HERE / "blender" / script),
                "--", str(output), *map(str, arguments)], output)[0]
            run.summary = json.loads((output / "seconds.json").read_text())
            return run
        return job

    def alternate(self, jobs: Sequence[Job]) -> list[Run]:
        """Each job's median run. They take turns, so that a slow minute hits them all alike."""
        rounds = [[job() for job in jobs] for _ in range(self.runs)]
        return [median(runs) for runs in zip(*rounds)]

    def warm_and_alternate(self, jobs: Sequence[Job]) -> list[Run]:
        """After a run of each that fills the file and shader caches."""
        for job in jobs if self.runs > 1 else []:
            job()
        return self.alternate(jobs)

    def renderer(self) -> str:
        printed = subprocess.run(
            [self.program, SCENES / "small.yaml", "-o", self.scratch / "probe.png", "--frames", "0",
             "--json", "--device", self.device], check=True, stdout=subprocess.PIPE).stdout
        return str(json.loads(printed)["renderer"])

    def _folder(self) -> Path:
        self.jobs_made += 1
        return self.scratch / str(self.jobs_made)

    def _time(self, wrapper: list[str], command: list[str], output: Path) -> tuple[Run, str]:
        shutil.rmtree(output, ignore_errors=True)
        output.mkdir()
        # A child of this script would inherit its peak memory, so GNU time stands between them.
        report = self.scratch / "time"
        timer = ["time", "--format", "%e %M", "--output", str(report)]
        start = time.perf_counter()
        result = subprocess.run([*wrapper, *timer, *command], capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if result.returncode != 0:
            sys.exit(f"bench: {' '.join(command)} failed:\n{result.stdout}{result.stderr}")
        own_seconds, kibibytes = map(float, report.read_text().split())
        return Run(seconds, own_seconds, kibibytes * 1024 / 1e6, output), result.stdout
