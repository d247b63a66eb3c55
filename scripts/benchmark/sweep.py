"""The sections that look for cliffs: every feature through every command, and shadows."""

import json
import math
import statistics
import time
from pathlib import Path
from typing import Any, Iterator

import yaml

from .editor import Page, serving
from .measure import SCENES, Bench

COMMANDS = ["render", "sheet", "preview", "check", "test", "edit"]
LIT = ["torch_bearer", "campfire", "tornado", "shield", "shockwave"]


def write_scene(folder: Path, plan: Any, name: str, size: int) -> Path:
    scene: dict[str, Any] = {**plan["every"], **plan["features"][name], "params": {"n": size}}
    emitter = {**plan["emitter"], **scene.pop("emitter", {})}
    scene["emitters"] = [{key: value for key, value in emitter.items() if value is not None},
                         *scene.get("emitters", [])]
    path = folder / f"{name} {size}.yaml"
    path.write_text(json.dumps(scene), encoding="utf-8")
    return path


def time_commands(bench: Bench, address: str, scene: Path) -> list[float]:
    """In the order of COMMANDS."""
    golden = ["test", str(scene), "--golden", str(bench.scratch / "golden"),
              "--device", bench.device]
    bench.plain(*golden, "--update")()
    runs = bench.warm_and_alternate([
        bench.pfxrender(scene), bench.pfxrender(scene, command="sheet"),
        bench.plain("preview", str(scene), "-o", str(bench.scratch / "page.html"),
                    "--device", bench.device),
        bench.plain("check", str(scene)), bench.plain(*golden)])
    page = Page(address, scene.name)
    start = time.perf_counter()
    page.wait(page.ask("show", text=page.text), "end")
    return [*(run.seconds for run in runs), time.perf_counter() - start]


def sweep(bench: Bench) -> Iterator[list[str]]:
    """Every feature, and then with ten times the work"""
    yield ["feature", *COMMANDS, "times as long, at most"]
    plan = yaml.safe_load((SCENES / "sweep.yaml").read_text("utf-8"))
    folder = bench.scratch / "sweep"
    folder.mkdir()
    with serving(bench, folder) as address:
        for name in plan["features"]:
            small, large = (time_commands(bench, address, write_scene(folder, plan, name, size))
                            for size in (1, 10))
            pairs = list(zip(small, large))
            yield [name, *(f"{less:.2f}, {more:.2f} s" for less, more in pairs),
                   f"{max(more / less for less, more in pairs):.1f}"]


def lit(bench: Bench) -> Iterator[list[str]]:
    """Light and shadow against 207212c"""
    assert bench.earlier is not None
    yield ["scene", "now", "then", "times as fast", "memory", "then"]
    programs = [bench.program, bench.earlier / "build/pfxrender"]
    ratios = {}
    for path in sorted(bench.earlier.glob("scenes/*.yaml")):
        if "\nvolumes:" not in path.read_text("utf-8"):
            now, then = bench.warm_and_alternate(
                [bench.pfxrender(path, program=program) for program in programs])
            ratios[path.stem] = then.seconds / now.seconds
            yield [path.stem, f"{now.seconds:.2f} s", f"{then.seconds:.2f} s",
                   f"{ratios[path.stem]:.2f}", *(f"{run.megabytes:.0f} MB" for run in (now, then))]
    mean = statistics.geometric_mean(ratios[name] for name in LIT)
    print(f"\nThe geometric mean of {', '.join(LIT)} is {mean:.2f}.")


def hard_shadows(bench: Bench) -> Iterator[list[str]]:
    """Twelve moving lights"""
    yield ["`shadow_softness`", "time", "memory"]
    jobs = []
    for softness in 0.05, 0:
        lights = [{"shadows": True, "shadow_softness": softness, "intensity": 0.6, "position": {
            "keys": {t: [2 * math.cos(i / 2 + t), 2, 2 * math.sin(i / 2 + t)] for t in (0, 1)}}}
            for i in range(12)]
        path = bench.scratch / f"lights {softness}.yaml"
        path.write_text(json.dumps({
            "duration": 0.5, "camera": {"position": [0, 3, 5]}, "lights": lights,
            "objects": [{"type": "plane", "size": 12}, {"type": "box", "position": [0, 0.5, 0]}]}))
        jobs.append(bench.pfxrender(path))
    soft, hard = bench.warm_and_alternate(jobs)
    for name, run in ("the default", soft), ("0", hard):
        yield [name, f"{run.seconds:.2f} s", f"{run.megabytes:.0f} MB"]
    yield ["ratio", f"{hard.seconds / soft.seconds:.1f}", f"{hard.megabytes / soft.megabytes:.1f}"]
