"""The sections that time fire and smoke."""

import shutil
import statistics
from pathlib import Path
from typing import Iterator

from .measure import SCENES, Bench, Job, Run

GASES = ["flamethrower", "smoke_column", "wood_fire", "ground_explosion", "magic_smoke",
         "dust_impact"]
HERO = SCENES / "hero.yaml"


def clearing(cache: Path, pattern: str, job: Job) -> Job:
    """The job, after some entries of a cache are removed."""
    def cleared() -> Run:
        for entry in cache.glob(pattern):
            entry.unlink()
        return job()
    return cleared


def gas(bench: Bench) -> Iterator[list[str]]:
    """Fire and smoke against 207212c"""
    assert bench.earlier is not None
    yield ["scene", "now", "then", "times as fast", "from solved gas", "then", "times as fast"]
    programs = [bench.program, bench.earlier / "build/pfxrender"]
    cache = bench.scratch / "solved"
    ratios = []
    for scene in [*(bench.earlier / f"scenes/{name}.yaml" for name in GASES), HERO]:
        jobs = []
        for program in programs:
            job = bench.pfxrender(scene, f"--cache={cache}", program=program,
                                  command="sheet" if scene == HERO else "render")
            jobs += [clearing(cache, "*.*", job), clearing(cache, "*.frame", job)]
        now, drawn, then, drawn_then = (run.seconds for run in bench.alternate(jobs))
        ratios.append((then / now, drawn_then / drawn))
        yield [scene.stem, f"{now:.1f} s", f"{then:.1f} s", f"{then / now:.1f}", f"{drawn:.1f} s",
               f"{drawn_then:.1f} s", f"{drawn_then / drawn:.1f}"]
    whole, drawing = (statistics.geometric_mean(column) for column in zip(*ratios[:-1]))
    yield ["the six scenes' geometric mean", "", "", f"{whole:.1f}", "", "", f"{drawing:.1f}"]
    plume = [bench.inspect(SCENES / "plume.yaml", program) for program in programs]
    now, then = (run.seconds for run in bench.warm_and_alternate(plume))
    yield ["the plume's solve", f"{now:.2f} s", f"{then:.2f} s", f"{then / now:.1f}", "", "", ""]


def gas_costs(bench: Bench) -> Iterator[list[str]]:
    """What each choice costs in a gas"""
    yield ["work", "time", "beside", "time", "ratio"]
    cache = bench.scratch / "costs"

    def sheet(*options: str) -> Job:
        return bench.pfxrender(HERO, *options, command="sheet")

    def drawn(side: int) -> Job:
        job = sheet("--pass=color", f"--size={side}x{side}", f"--cache={cache}")
        job()
        return clearing(cache, "*.frame", job)

    plume = SCENES / "plume.yaml"
    written = bench.pfxrender(plume, file="gas_##.vdb")().output
    files = shutil.move(written, bench.scratch / "files")
    place = f"{{file: {files}/gas_##.vdb, position: [0, 1.5, 0], density: 5, edge_fade: 0.03}}"
    for name, other, jobs in [
        ("`hero` with all passes", "colour alone", [sheet(), sheet("--pass=color")]),
        ("the same with `--fit`", "without", [sheet("--fit"), sheet()]),
        ("its colour at 64 px, from solved gas", "256 px", [drawn(64), drawn(256)]),
        ("the plume from VDB files", "solved",
         [bench.pfxrender(plume, f"--set=volumes=[{place}]"), bench.pfxrender(plume)]),
        ("its solve with `upres: 2`", "twice the `resolution`",
         [bench.inspect(plume, bench.program, f"--set=volumes.0.{choice}")
          for choice in ("upres=2", "resolution=192")]),
    ]:
        this, that = (run.seconds for run in bench.alternate(jobs))
        yield [name, f"{this:.2f} s", other, f"{that:.2f} s", f"{this / that:.2f}"]
